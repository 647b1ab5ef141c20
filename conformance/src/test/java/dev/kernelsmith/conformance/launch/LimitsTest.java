package dev.kernelsmith.conformance.launch;

import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.WithAndWithoutSubgroups;
import dev.kernelsmith.intrinsic.Subgroup;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.Grid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What a device cannot do is an exception with the need and the limit, and what every device must do works. */
class LimitsTest {
    @Kernel(workgroupSize = 64)
    static void tooMuchSharedMemory(@LocalId int lane, @Shared(1 << 20) int[] tile, int[] out) {
        tile[lane * 1000] = lane;
        Workgroup.barrier();
        out[lane] = tile[out[lane]];
    }

    @Kernel(workgroupSize = {64, 64})
    static void tooManyInvocations(@LocalId int x, @LocalId(Axis.Y) int y, int[] out) {
        out[y * 64 + x] = 1;
    }

    @Kernel(workgroupSize = 1024)
    static void large(@LocalId int lane, @Shared(4096) int[] tile, int[] out) {
        for (int k = lane; k < tile.length; k += 1024) tile[k] = k;
        Workgroup.barrier();
        out[lane] = tile[4095 - 4 * lane] + Workgroup.exclusiveSum(1);
    }

    @Kernel
    static void wide(@GlobalId int i, float[] x) {
        double wide = x[i];
        x[i] = (float) (wide * 0.1 + 0.3);
    }

    @Kernel
    static void counter(@GlobalId int i, int[] x) {
        x[i] = (int) (x[i] * 0x9E3779B97F4A7C15L >>> 40);
    }

    @Kernel
    static void narrow(@GlobalId int i, float[] x) {
        x[i] = (float) Math.sin(x[i])
                + (float) Math.pow(x[i], 2)
                + (int) Math.floor(x[i])
                + Math.round(x[i])
                + x[i] % 3;
    }

    @Kernel
    static void shuffle(@GlobalId int i, int[] x) {
        x[i] = Subgroup.shuffleXor(i, 1);
    }

    @OnEveryDevice
    void sharedMemory(Device device) {
        assertThatExceptionOfType(GpuException.class)
                .isThrownBy(() -> new LimitsTestGpu(device.gpu()).tooMuchSharedMemory(Grid.of(64), new int[64]))
                .withMessageContainingAll(
                        "tooMuchSharedMemory",
                        "4194304",
                        "" + device.gpu().info().maxWorkgroupMemoryBytes());
    }

    @OnEveryDevice
    void workgroupSize(Device device) {
        assertThatExceptionOfType(GpuException.class)
                .isThrownBy(() -> new LimitsTestGpu(device.gpu()).tooManyInvocations(Grid.workgroups(1), new int[4096]))
                .withMessageContainingAll(
                        "tooManyInvocations", "4096", "" + device.gpu().info().maxWorkgroupInvocations());
    }

    @OnEveryDevice
    void bufferSize(Device device) {
        assumeTrue(device.gpu().info().maxBufferBytes() < 8L * Integer.MAX_VALUE, "every length fits");
        assertThatExceptionOfType(GpuException.class)
                .isThrownBy(() -> device.gpu().allocate(double[].class, Integer.MAX_VALUE))
                .withMessageContainingAll(
                        "" + 8L * Integer.MAX_VALUE, "" + device.gpu().info().maxBufferBytes());
    }

    @WithAndWithoutSubgroups
    void theAdaptersOwnLimitsApply(Device device) {
        assumeTrue(device.gpu().info().maxWorkgroupInvocations() >= 1024, "the device has smaller workgroups");
        int[] out = new int[1024];
        new LimitsTestGpu(device.gpu()).large(Grid.workgroups(1), out);
        assertThat(out).isEqualTo(tabulate(1024, lane -> 4095 - 3 * lane));
    }

    @OnEveryDevice
    void aMissingFeatureIsNamedWithItsLine(Device device) {
        try (Gpu gpu = Gpu.open(
                device.options().withoutFeatures("f64", "i64", "subgroups").withoutEmulation())) {
            LimitsTestGpu kernels = new LimitsTestGpu(gpu);
            assertMissing("wide", "f64", () -> kernels.wide(Grid.of(1), new float[1]));
            assertMissing("counter", "i64", () -> kernels.counter(Grid.of(1), new int[1]));
            assertMissing("shuffle", "subgroups", () -> kernels.shuffle(Grid.of(2), new int[2]));

            float[] x = {2.5f};
            kernels.narrow(Grid.of(1), x);
            assertThat(x[0]).isCloseTo((float) Math.sin(2.5) + 6.25f + 2 + 3 + 2.5f, within(1e-5f));
        }
    }

    private static void assertMissing(String kernel, String feature, ThrowingCallable launch) {
        assertThatExceptionOfType(GpuException.class)
                .isThrownBy(launch)
                .withMessageContainingAll(kernel, feature, "LimitsTest.java:");
    }
}
