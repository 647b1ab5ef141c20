package dev.kernelsmith.conformance.language;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Floating-point code that a driver would simplify, to another result, if it could see through the operands. */
class DriverAlgebraTest extends KernelTable {
    @Kernel(exactFloats = true)
    static void zerosThatAreNoLiterals(@GlobalId int i, float[] a, float[] b, float[] out) {
        int o = i * Inputs.SLOTS;
        float zero = 0;
        out[o++] = (b[i] > 0 ? 1f : 0f) * a[i];
        out[o++] = (i & 1) * a[i];
        out[o++] = zero + a[i];
        out[o++] = zero - a[i];
        out[o] = 0;
        out[o] *= a[i];
    }

    @Kernel(exactFloats = true)
    static void sumAsAMethod(@GlobalId int i, float[] x, double[] y, float[] out, double[] outWide) {
        out[2 * i] = Float.sum(Float.sum(x[i], 1e10f), -1e10f);
        out[2 * i + 1] = Float.sum(Float.sum(x[i], x[i] + 1e10f), x[i] - 1e10f);
        outWide[i] = Double.sum(Double.sum(y[i], 1e20), -1e20);
    }

    @Kernel
    static void roundingTwice(@GlobalId int i, long[] a, double[] b, float[] out, long[] outWhole) {
        double wide = a[i];
        out[i] = (float) wide;
        outWhole[3 * i] = (long) wide;
        outWhole[3 * i + 1] = (long) (float) a[i];
        outWhole[3 * i + 2] = (long) (float) b[i];
    }
}
