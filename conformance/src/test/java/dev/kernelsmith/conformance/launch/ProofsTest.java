package dev.kernelsmith.conformance.launch;

import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.Profiler;

/** The host proves the bounds of launches that stay inside their arrays, and of no others. */
class ProofsTest {
    @Kernel
    static void blur(@GlobalId int x, @GlobalId(Axis.Y) int y, int width, int height, int[] in, int[] out) {
        if (x == 0 || y < 1 || x >= width - 1 || y >= height - 1) return;
        int at = y * width + x;
        out[at] = in[at - width] + in[at - 1] + in[at + 1] + in[at + width];
    }

    @Kernel
    static void pairs(@GlobalId int i, int n, int[] in, int[] out) {
        for (int k = 0; k < n; k += 2) out[i] += in[k] * in[k + 1];
    }

    @Kernel
    static void triangle(@GlobalId int i, int[] in, int[] out) {
        int sum = 0;
        for (int k = i; k > 0; k--) sum += in[i - k] * in[k - 1];
        out[i] = sum;
    }

    @Kernel
    static void strided(@GlobalId int i, int stride, int[] in, int[] out) {
        out[i] = in[i * stride];
    }

    @Kernel
    static void shifted(@GlobalId int i, int shift, int[] in, int[] out) {
        if (i + shift < shift + 2) out[i] = in[i];
    }

    @Kernel
    static void wrapped(@GlobalId int i, int shift, int n, int[] in, int[] out) {
        out[i] = (i + shift) % n + in[i];
    }

    @Kernel
    static void optional(@GlobalId int i, boolean adds, int[] extra, int[] out) {
        out[i] = adds ? extra[i] : 1;
    }

    @Kernel
    static void rowProducts(@GlobalId int row, int width, int[] in, int[] out) {
        for (int k = 0; k < width; k++) out[row] = out[row] * 3 + in[row * width + k];
    }

    @Kernel
    static void ring(@GlobalId int i, int n, int first, int[] in, int[] out) {
        for (int k = 0, before = first; k < n; before = k++) out[i] += in[k] * in[before + 1];
    }

    @Kernel(workgroupSize = 32)
    static void rowSums(@WorkgroupId int row, @LocalId int lane, int width, int[] in, int[] out) {
        int sum = 0;
        for (int k = lane; k < width; k += 32) sum += in[row * width + k];
        sum = Workgroup.sum(sum);
        if (lane == 0) out[row] = sum;
    }

    @OnTranslatedCode
    void aGuardedStencil(Device device) {
        Extent grid = new Extent(9, 6, 1);
        assertProved(true, device, "blur", grid, 9, 6, numbers(53), new int[44]);
        assertFaults(device, "blur", grid, 9, 6, numbers(52), new int[44]);
        assertFaults(device, "blur", grid, 9, 6, numbers(53), new int[43]);
    }

    @OnTranslatedCode
    void loopsWithStepsAndWithOtherCounters(Device device) {
        assertProved(true, device, "pairs", Extent.of(3), 8, numbers(8), new int[3]);
        assertProved(true, device, "pairs", Extent.of(3), -5, new int[0], new int[3]);
        assertFaults(device, "pairs", Extent.of(3), 7, numbers(7), new int[3]);
        assertProved(true, device, "triangle", Extent.of(9), numbers(8), new int[9]);
        assertFaults(device, "triangle", Extent.of(9), numbers(7), new int[9]);
    }

    @OnTranslatedCode
    void aVariableThatFollowsTheCounter(Device device) {
        assertProved(true, device, "ring", Extent.of(3), 6, 4, numbers(6), new int[3]);
        assertProved(true, device, "ring", Extent.of(3), 6, -1, numbers(6), new int[3]);
        assertFaults(device, "ring", Extent.of(3), 6, 5, numbers(6), new int[3]);
        assertFaults(device, "ring", Extent.of(3), 6, -2, numbers(6), new int[3]);
        assertFaults(device, "ring", Extent.of(3), 6, 0, numbers(5), new int[3]);
    }

    @OnTranslatedCode
    void rowsOfAnyLengthAreProvedAndThoseOfWholeVectorsAligned(Device device) {
        for (int width = 4; width <= 8; width++) {
            try (Profiler profiler = device.gpu().profile()) {
                KernelMethod.of(getClass(), "rowProducts")
                        .assertMatchesJava(device, Extent.of(5), width, numbers(5 * width), new int[5]);
                String proof = width % 4 == 0 ? ".proved.aligned" : ".proved";
                assertThat(profiler.kernels().get(0).variants())
                        .containsOnlyKeys("ProofsTestGpu.rowProducts" + proof + device.extension() + "#small");
            }
        }
        assertFaults(device, "rowProducts", Extent.of(5), 7, numbers(34), new int[5]);
    }

    @OnTranslatedCode
    void whatWrapsAroundIsNotProved(Device device) {
        assertProved(true, device, "strided", Extent.of(5), 2, numbers(9), new int[5]);
        assertFaults(device, "strided", Extent.of(5), 1 << 30, numbers(9), new int[5]);
        assertFaults(device, "strided", Extent.of(5), -1, numbers(9), new int[5]);
        assertProved(true, device, "shifted", Extent.of(9), 1000, numbers(2), new int[2]);
        assertFaults(device, "shifted", Extent.of(9), Integer.MAX_VALUE - 4, numbers(2), new int[2]);
    }

    @OnTranslatedCode
    void theSignsOfADivision(Device device) {
        assertProved(true, device, "wrapped", Extent.of(9), 0, 4, numbers(9), new int[9]);
        assertProved(false, device, "wrapped", Extent.of(9), -1, 4, numbers(9), new int[9]);
        assertProved(false, device, "wrapped", Extent.of(9), 1, -4, numbers(9), new int[9]);
        assertFaults(device, "wrapped", Extent.of(9), 1, 0, numbers(9), new int[9]);
    }

    @OnTranslatedCode
    void anArrayThatTheLaunchDoesNotUseMayBeEmpty(Device device) {
        assertProved(true, device, "optional", Extent.of(4), false, new int[0], new int[4]);
        assertFaults(device, "optional", Extent.of(4), true, new int[0], new int[4]);
    }

    @OnTranslatedCode
    void aWorkgroupForEachRow(Device device) {
        ProofsTestGpu kernels = new ProofsTestGpu(device.gpu());
        int[] out = new int[2];
        try (Profiler profiler = device.gpu().profile()) {
            kernels.rowSums(Grid.workgroups(2), 50, numbers(100), out);
            assertThat(out).containsExactly(1225, 3725);
            assertThatExceptionOfType(KernelFaultException.class)
                    .isThrownBy(() -> kernels.rowSums(Grid.workgroups(2), 50, numbers(99), out))
                    .withMessageContaining("index 99");
            Profiler.KernelTime time = profiler.kernels().get(0);
            assumeFalse(
                    time.variants().containsKey("ProofsTestGpu.rowSums.compact.wgsl"),
                    "Compact variants have no proof");
            assertThat(time.provedLaunches()).isOne();
            assertThat(time.variants().values()).containsExactly(1L, 1L);
            assertThat(time.variants().keySet()).first().asString().startsWith("ProofsTestGpu.rowSums.proved.");
            assertThat(profiler.toString()).contains("with bounds proved at the launch", "left to the device");
        }
    }

    private static int[] numbers(int count) {
        return tabulate(count, i -> i);
    }

    private void assertProved(boolean proved, Device device, String kernel, Extent grid, Object... arguments) {
        try (Profiler profiler = device.gpu().profile()) {
            KernelMethod.of(getClass(), kernel).assertMatchesJava(device, grid, arguments);
            Profiler.KernelTime time = profiler.kernels().get(0);
            assertThat(time.provedLaunches()).as(kernel).isEqualTo(proved ? time.launches() : 0);
        }
    }

    private void assertFaults(Device device, String kernel, Extent grid, Object... arguments) {
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> KernelMethod.of(getClass(), kernel).launchWithArrays(device.gpu(), grid, arguments));
    }
}
