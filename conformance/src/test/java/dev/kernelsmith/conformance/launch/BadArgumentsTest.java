package dev.kernelsmith.conformance.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.Consumer;

/** A bad call is an exception that names its cause. It changes nothing, and the device goes on working. */
class BadArgumentsTest {
    private final int[] source = {1, 2, 3};
    private final int[] target = {7, 7, 7};

    @Kernel
    static void copy(@GlobalId int i, int[] source, int[] target) {
        target[i] = source[i];
    }

    @Kernel(workgroupSize = 64)
    static void sized(@GlobalId int i, int[] target) {
        target[i] = 0;
    }

    @OnEveryDevice
    void nulls(Device device) {
        refused(device, NullPointerException.class, "source", kernels -> kernels.copy(Grid.of(3), null, target));
        refused(device, NullPointerException.class, "grid", kernels -> kernels.copy(null, source, target));
        try (GpuBuffer<int[]> buffer = device.gpu().upload(source)) {
            refused(device, NullPointerException.class, "target", kernels -> kernels.copy(Grid.of(0), buffer, null));
        }
        assertThatNullPointerException().isThrownBy(() -> new BadArgumentsTestGpu(null));
    }

    @OnEveryDevice
    void grids(Device device) {
        refused(
                device,
                IllegalArgumentException.class,
                "negative",
                kernels -> kernels.copy(Grid.of(-1), source, target));
        refused(
                device,
                IllegalArgumentException.class,
                "Axis.Y",
                kernels -> kernels.copy(Grid.of(3, 2), source, target));
        refused(
                device,
                IllegalArgumentException.class,
                "Axis.Z",
                kernels -> kernels.copy(Grid.of(3, 1, 2), source, target));
        refused(
                device,
                IllegalArgumentException.class,
                "Grid.of",
                kernels -> kernels.copy(Grid.workgroups(1), source, target));
        refused(
                device,
                IllegalArgumentException.class,
                "2147483648",
                kernels -> kernels.sized(Grid.workgroups(1 << 25), target));
    }

    @OnEveryDevice
    void aClosedBuffer(Device device) {
        GpuBuffer<int[]> closed = device.gpu().upload(source);
        closed.close();
        refused(device, RuntimeException.class, "target.*closed", kernels -> kernels.sized(Grid.of(3), closed));
    }

    @OnEveryDevice
    void aBufferOfAnotherGpu(Device device) {
        try (Gpu other = device.open()) {
            GpuBuffer<int[]> foreign = other.upload(source);
            refused(
                    device,
                    RuntimeException.class,
                    "target.*another Gpu",
                    kernels -> kernels.sized(Grid.of(3), foreign));
            assertThat(foreign.read()).isEqualTo(source);
        }
    }

    @OnEveryDevice
    @SuppressWarnings("unchecked")
    void aBufferOfAnotherType(Device device) {
        try (GpuBuffer<?> floats = device.gpu().allocate(float[].class, 3)) {
            refused(
                    device,
                    IllegalArgumentException.class,
                    "target.*int\\[]",
                    kernels -> kernels.sized(Grid.of(3), (GpuBuffer<int[]>) floats));
        }
    }

    @OnEveryDevice
    void aClosedGpu(Device device) {
        Gpu closed = device.open();
        BadArgumentsTestGpu stale = new BadArgumentsTestGpu(closed);
        closed.close();
        refused(device, RuntimeException.class, "closed", kernels -> stale.copy(Grid.of(3), source, target));
    }

    private void refused(
            Device device, Class<? extends RuntimeException> type, String pattern, Consumer<BadArgumentsTestGpu> call) {
        BadArgumentsTestGpu kernels = new BadArgumentsTestGpu(device.gpu());
        assertThatExceptionOfType(type)
                .isThrownBy(() -> call.accept(kernels))
                .withMessageMatching("(?s).*" + pattern + ".*");
        assertThat(target).containsOnly(7);
        int[] copy = new int[3];
        kernels.copy(Grid.of(3), source, copy);
        assertThat(copy).isEqualTo(source);
    }
}
