package dev.kernelsmith.conformance.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Faults, empty grids and misuse of kernels that return a value. */
class ResultFailuresTest {
    private static final String BAD_INDEX = "index 9 is out of bounds for values of length 2";

    @OnEveryDevice
    void anEmptyGridHasASumButNoOtherResult(Device device) {
        TotalsGpu kernels = new TotalsGpu(device.gpu());
        try (GpuBuffer<int[]> values = device.gpu().upload(new int[] {0, 1});
                GpuBuffer<int[]> result = device.gpu().upload(new int[] {5})) {
            assertThat(kernels.gather(Grid.of(2), values, values)).isEqualTo(1);
            assertThat(kernels.gather(Grid.of(0), values, values)).isZero();
            assertThat(kernels.points(Grid.of(4, 0, 4))).isZero();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> kernels.leastInt(Grid.of(0), values, result))
                    .withMessageContaining(
                            "Totals.leastInt has no result for the empty Grid.of(0), since Reduce.MIN needs");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> kernels.range(Grid.of(0), new float[0]))
                    .withMessageContaining("wider needs at least one value");
            kernels.gather(Grid.of(0), values, values, result);
            assertThat(result.read()).containsExactly(0);
        }
    }

    @OnEveryDevice
    void aFaultIsThrownAndLeavesLaterLaunchesRight(Device device) {
        Gpu gpu = device.gpu();
        TotalsGpu kernels = new TotalsGpu(gpu);
        int[] index = new int[1000];
        // A whole workgroup faults, and the first invocation of another.
        Arrays.fill(index, 256, 513, 9);
        int[] values = {3, 4};
        try (GpuBuffer<int[]> bad = gpu.upload(index);
                GpuBuffer<int[]> good = gpu.allocate(int[].class, 1000);
                GpuBuffer<int[]> given = gpu.upload(values)) {
            assertThatExceptionOfType(KernelFaultException.class)
                    .isThrownBy(() -> kernels.gather(Grid.of(1000), index, values))
                    .withMessageContaining(BAD_INDEX);
            assertThatExceptionOfType(KernelFaultException.class)
                    .isThrownBy(() -> kernels.gather(Grid.of(1000), bad, given))
                    .withMessageContaining(BAD_INDEX)
                    .withMessageNotContaining("spoiled");
            assertThat(kernels.gather(Grid.of(1000), good, given)).isEqualTo(3000);
            gpu.finish();
        }
    }

    @OnEveryDevice
    void aFaultInAGraphSpoilsTheResultUntilTheNextLaunch(Device device) {
        Gpu gpu = device.gpu();
        TotalsGpu kernels = new TotalsGpu(gpu);
        try (GpuBuffer<int[]> index = gpu.allocate(int[].class, 1000);
                GpuBuffer<int[]> values = gpu.upload(new int[] {3, 4});
                GpuBuffer<int[]> result = gpu.allocate(int[].class, 1);
                GpuGraph graph = gpu.capture(() -> {
                    values.fill(1, 1, 4);
                    kernels.gather(Grid.of(1000), index, values, result);
                })) {
            for (int run = 0; run < 2; run++) {
                index.fill(9);
                graph.launch();
                assertThatExceptionOfType(KernelFaultException.class)
                        .isThrownBy(result::read)
                        .withMessageContaining(BAD_INDEX);
                index.fill(1);
                graph.launch();
                assertThat(result.read()).containsExactly(4000);
            }
        }
    }

    @OnEveryDevice
    void theCombiningMethodCanFaultButAddsNoFaultToAnother(Device device) {
        TotalsGpu kernels = new TotalsGpu(device.gpu());
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels.commonFactor(Grid.of(600), new int[600]))
                .withMessageContaining("division by zero");
        int[] sixes = new int[600];
        Arrays.fill(sixes, 6);
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels.commonFactor(Grid.of(900), sixes))
                .withMessageContaining("out of bounds for values of length 600");
        assertThat(kernels.commonFactor(Grid.of(600), sixes)).isEqualTo(6);
    }

    @OnEveryDevice
    void anIndirectGridNeedsACallThatWaits(Device device) {
        TotalsGpu kernels = new TotalsGpu(device.gpu());
        try (GpuBuffer<int[]> count = device.gpu().upload(new int[] {2});
                GpuBuffer<int[]> values = device.gpu().upload(new int[] {5, 4, 3})) {
            Grid grid = Grid.indirect(count, 0, 1);
            assertThat(kernels.leastInt(grid, values)).isEqualTo(4);
            assertThat(kernels.leastInt(grid, new int[] {7, 8, 1})).isEqualTo(7);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> kernels.leastInt(grid, values, count))
                    .withMessageContaining("returns a value, so it cannot be queued with Grid.indirect");
        }
    }

    @OnEveryDevice
    void anArrayThatTheDeviceCannotHoldIsRefused(Device device) {
        try (Gpu gpu = Gpu.open(device.options().withMaxBufferBytes(1 << 16))) {
            assertThatExceptionOfType(GpuException.class)
                    .isThrownBy(() -> new TotalsGpu(gpu).leastInt(Grid.of(1 << 15), new int[1 << 15]))
                    .withMessageContaining("cannot be streamed in parts, because the kernel returns a value");
        }
    }

    @Test
    void aResultNeedsABufferOfOneElementAndACaptureCannotWaitForOne() {
        Gpu gpu = Device.of(Device.Kind.JVM).gpu();
        TotalsGpu kernels = new TotalsGpu(gpu);
        try (GpuBuffer<int[]> values = gpu.allocate(int[].class, 2)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> kernels.leastInt(Grid.of(2), values, values))
                    .withMessageStartingWith("The result of kernel Totals.leastInt needs a buffer of one element");
            assertThatIllegalStateException()
                    .isThrownBy(() -> gpu.capture(() -> kernels.leastInt(Grid.of(2), values)))
                    .withMessageContaining("cannot wait");
        }
    }

    @Test
    void theNoOpDeviceReturnsZeros() {
        try (Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.NO_OP))) {
            assertThat(new TotalsGpu(gpu).range(Grid.of(1), new float[] {3})).isEqualTo(new Totals.Range(0, 0));
            assertThat(gpu.takeRecordedLaunches().get(0).arguments()).containsOnlyKeys("x");
        }
    }
}
