package dev.kernelsmith.conformance.launch;

import static dev.kernelsmith.conformance.harness.Arithmetic.tabulate;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.List;

/** Threads of which only some items pass a kernel's first tests. Each kernel adds to its result, so a second run would show. */
class EdgesTest {
    @Kernel
    static void triangle(@GlobalId int x, @GlobalId(Axis.Y) int y, int n, int[] a, int[] out) {
        if (y > x) return;
        for (int k = 0; k < n; k++) out[y * n + x] += a[k * n + y] * a[k * n + x];
        out[y * n + x] *= 3;
    }

    @Kernel
    static void chequered(@GlobalId int x, @GlobalId(Axis.Y) int y, int n, int[] a, int[] out) {
        int colour = (x + y) % 3;
        if (colour != 1) {
            int sum = 0;
            for (int k = 0; k < n; k++) sum += a[k * n + x] > y ? colour : a[k];
            out[y * n + x] += sum;
        }
    }

    @Kernel
    static void storesSometimes(@GlobalId int x, @GlobalId(Axis.Y) int y, int n, int[] a, int[] out) {
        if (y > x) return;
        int sum = 0;
        for (int k = 0; k < n; k++) sum += a[k * n + x] ^ y;
        if (sum % 3 == 0) out[y * n + x] += sum;
    }

    @Kernel
    static void counts(@GlobalId int x, @GlobalId(Axis.Y) int y, int n, int[] a, int[] out) {
        if (y > x) return;
        int sum = 0;
        for (int k = 0; k < n; k++) sum += a[k * n + x] ^ y;
        Atomics.add(out, x, sum);
    }

    @Kernel
    static void line(@GlobalId int i, int[] weights, int[] out) {
        if (i < 300 || i % 7 == 0) return;
        for (int weight : weights) out[i] += weight * i;
    }

    @OnEveryDevice
    void eachInvocationThatPassesRunsOnce(Device device) {
        for (String kernel : List.of("triangle", "chequered", "storesSometimes", "counts")) {
            for (int n : new int[] {43, 72})
                KernelMethod.of(getClass(), kernel)
                        .assertMatchesJava(
                                device,
                                new Extent(n, n - 2, 1),
                                n,
                                tabulate(n * n, i -> i * i % 89),
                                tabulate(n * n, i -> i));
        }
        KernelMethod.of(getClass(), "line")
                .assertMatchesJava(device, Extent.of(2500), new int[] {1, 2, 3}, tabulate(2500, i -> -i));
    }

    @OnEveryDevice
    void aFaultAtAnEdgeIsReported(Device device) {
        int n = 41;
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() ->
                        new EdgesTestGpu(device.gpu()).triangle(Grid.of(n, n), n, new int[n * n], new int[n * n - 1]))
                .withMessageContaining("1680");
    }
}
