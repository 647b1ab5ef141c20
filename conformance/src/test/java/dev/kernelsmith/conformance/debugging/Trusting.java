package dev.kernelsmith.conformance.debugging;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/** Kernels for which {@link AssertionsTest} disables assertions. */
final class Trusting {
    private Trusting() {}

    @Kernel
    static void doubled(@GlobalId int i, int[] x) {
        assert x[i]++ > x[-1];
        x[i] *= 2;
    }

    @Kernel
    static void callsAsserting(@GlobalId int i, int[] x) {
        assert false;
        x[i] = Asserting.previous(x[i]);
    }
}
