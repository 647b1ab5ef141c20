package dev.kernelsmith.standin.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.standin.Machine;
import dev.kernelsmith.standin.StandIn;
import dev.kernelsmith.standin.Status;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CudaErrorsTest extends OnCuda {
    @Test
    void aLostDeviceFailsEveryCallAndCanBeClosed() {
        Gpu gpu = Gpu.open(controlled());
        GpuBuffer<int[]> counts = gpu.allocate(int[].class, 1);
        controls().hold();
        new SamplesGpu(gpu).count(Grid.of(1), counts);
        CompletableFuture<int[]> read = counts.readAsync();
        standIn().lose(0);
        controls().release();
        assertThatThrownBy(read::join).cause().isInstanceOf(GpuException.class);
        for (Runnable call : List.<Runnable>of(
                gpu::finish,
                counts::read,
                () -> counts.fill(1),
                () -> gpu.allocate(int[].class, 0),
                () -> new SamplesGpu(gpu).count(Grid.of(1), counts),
                () -> new SamplesGpu(gpu).mark(Grid.of(1), 0, counts),
                gpu::close)) {
            assertThatThrownBy(call::run)
                    .isExactlyInstanceOf(GpuException.class)
                    .hasMessageContainingAll("can only be closed", "CUDA_ERROR_ECC_UNCORRECTABLE");
        }
    }

    @Test
    void anotherCardOutlivesALostOne() {
        StandIn standIn = install(Machine.DEFAULT.withDevices(2));
        List<GpuInfo> cards = Gpu.adapters();
        Gpu lost = Gpu.open(CUDA.withAdapter(cards.get(0)));
        Gpu other = open(CUDA.withAdapter(cards.get(1)));
        GpuBuffer<int[]> counts = other.upload(new int[] {5});
        standIn.lose(0);
        assertThatThrownBy(() -> lost.upload(new int[1])).hasMessageContaining("can only be closed");
        catchThrowable(lost::close);
        new SamplesGpu(other).count(Grid.of(1), counts);
        assertThat(counts.read()).containsExactly(6);
        assertThat(open().info().uuid()).isEqualTo(cards.get(1).uuid());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cuMemAlloc",
                "cuMemHostAlloc",
                "cuMemcpyHtoDAsync",
                "cuModuleLoadDataEx",
                "cuModuleGetFunction",
                "cuLaunchKernel",
                "cuMemcpyDtoHAsync",
                "cuEventCreate",
                "cuEventRecord",
                "cuEventQuery"
            })
    void anErrorOfAnyFunctionIsNamedAndLeaksNothing(String function) {
        Gpu gpu = Gpu.open(controlled());
        controls().failAlways(function, Status.UNKNOWN);
        int[] y = {1};
        assertThatThrownBy(() -> new SamplesGpu(gpu).axpy(Grid.of(1), 1, new int[] {1}, y))
                .isExactlyInstanceOf(GpuException.class)
                .hasMessageContainingAll(function, "CUDA_ERROR_UNKNOWN");
        assertThat(y).containsExactly(1);
        Throwable onClose = catchThrowable(gpu::close);
        assertThat(onClose == null || onClose instanceof GpuException).isTrue();
    }

    @Test
    void aModuleThatIsRefusedGivesTheLogAndLeavesTheDeviceUsable() {
        Gpu gpu = open();
        controls().failNext("cuModuleLoadDataEx", Status.INVALID_PTX);
        int[] out = new int[1];
        assertThatThrownBy(() -> new SamplesGpu(gpu).mark(Grid.of(1), 7, out))
                .hasMessageContainingAll(
                        ".ptx for kernel Samples.mark", "CUDA_ERROR_INVALID_PTX", "injected by a test");
        new SamplesGpu(gpu).mark(Grid.of(1), 7, out);
        assertThat(out).containsExactly(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cuLaunchKernel", "cuEventRecord", "cuEventQuery"})
    void aDriverThatNeedsTheContextGetsIt(String function) {
        Gpu gpu = open();
        GpuBuffer<int[]> out = gpu.allocate(int[].class, 1);
        Runnable launchAndWait = () -> {
            new SamplesGpu(gpu).mark(Grid.of(1), 7, out);
            gpu.finish();
        };
        launchAndWait.run();
        long pushes = controls().calls("cuCtxPushCurrent");
        launchAndWait.run();
        assertThat(controls().calls("cuCtxPushCurrent")).isEqualTo(pushes);
        controls().failNext(function, Status.INVALID_CONTEXT);
        launchAndWait.run();
        assertThat(controls().calls("cuCtxPushCurrent")).isGreaterThan(pushes);
        assertThat(out.read()).containsExactly(7);
    }

    @Test
    void aLaunchThatIsRefusedIsAFault() {
        Gpu gpu = open();
        GpuBuffer<int[]> out = gpu.allocate(int[].class, 1);
        controls().failNext("cuLaunchKernel", Status.LAUNCH_OUT_OF_RESOURCES);
        new SamplesGpu(gpu).mark(Grid.of(1), 7, out);
        assertThatThrownBy(out::read)
                .isInstanceOf(KernelFaultException.class)
                .hasMessageContainingAll("could not start it", "CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES");
        new SamplesGpu(gpu).mark(Grid.of(1), 8, out);
        assertThat(out.read()).containsExactly(8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cuDevicePrimaryCtxRetain",
                "cuModuleLoadDataEx",
                "cuStreamCreate",
                "cuMemHostAlloc",
                "cuMemHostGetDevicePointer"
            })
    void aDeviceThatDoesNotOpenLeaksNothing(String function) {
        controls().failAlways(function, Status.OUT_OF_MEMORY);
        assertThatThrownBy(this::open)
                .isInstanceOf(GpuException.class)
                .hasMessageContainingAll("Cannot open", function, "CUDA_ERROR_OUT_OF_MEMORY");
    }

    /** The options for a device that a test is going to break, and so only for the stand-in. */
    private static GpuOptions controlled() {
        standIn();
        return CUDA;
    }
}
