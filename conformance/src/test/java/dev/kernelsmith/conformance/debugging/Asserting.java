package dev.kernelsmith.conformance.debugging;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.intrinsic.Workgroup;

/** Kernels for which {@link AssertionsTest} enables assertions. */
final class Asserting {
    private Asserting() {}

    @Kernel
    static void withSideEffects(@GlobalId int i, int[] x) {
        assert x[i]++ > 0 : x[i] = x[-1];
    }

    @Kernel
    static void withValues(@GlobalId int i, int[] x) {
        int v = x[i];
        x[i] = 0;
        assert v > 0
                : "100% wrong: x[" + i + "] = " + v + ", " + v / 4f + " " + ((long) v << 32) + " " + (char) ('a' + i)
                        + " " + (v < 0) + " " + (double) v / 8;
    }

    static int previous(int value) {
        assert value > 0;
        return value - 1;
    }

    @Kernel
    static void countDown(@GlobalId int i, int[] x) {
        while (true) x[i] = previous(x[i]);
    }

    @Kernel
    static void total(@GlobalId int i, @Pad(0) int[] x) {
        int v = x[i];
        assert v >= 0 : v;
        x[i] = Workgroup.sum(v);
    }
}
