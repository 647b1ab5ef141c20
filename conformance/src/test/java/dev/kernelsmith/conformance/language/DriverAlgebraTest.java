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

    @Kernel(exactFloats = true)
    static void aValueAndItself(@GlobalId int i, float[] a, double[] b, double[] out) {
        int o = i * Inputs.SLOTS;
        out[o++] = a[i] - a[i];
        out[o++] = b[i] - b[i];
        out[o++] = a[i] + -a[i];
        out[o++] = a[i] / a[i];
        out[o] = a[i] - a[i] == 0 ? 1 : 2;
    }

    @Kernel
    static void specialValuesByDefault(@GlobalId int i, float[] a, float[] b, float[] out) {
        int o = i * Inputs.SLOTS;
        float x = a[i];
        float y = b[i];
        out[o++] = x - x;
        out[o++] = 0 - x;
        out[o++] = x + 0;
        out[o++] = x * 0;
        out[o++] = -(x - y);
        out[o++] = x - y == 0 ? 1 : 2;
        out[o++] = x + y < x ? 1 : 2;
        out[o++] = x == y ? x : y;
        out[o++] = x < 0 ? 0 : x;
        out[o++] = (y > 0 ? 1 : 0) * x;
        out[o++] = x * x >= 0 ? 1 : 2;
        out[o++] = x < y || x >= y ? 1 : 2;
        out[o++] = x <= 0 || x > 0 ? 1 : 2;
        out[o++] = x < y || x == y || x > y ? 1 : 2;
        out[o] = x - (float) Math.floor(x);
    }

    @Kernel
    static void rangesThatLeaveOutNaN(@GlobalId int i, float[] a, float[] b, int[] out) {
        int o = i * Inputs.SLOTS;
        float size = Math.abs(a[i]);
        out[o++] = size >= 0 ? 1 : 2;
        out[o++] = -size < 1 ? 1 : 2;
        out[o++] = (b[i] > 0 ? size : 1) > -1 ? 1 : 2;
        out[o++] = size <= Float.POSITIVE_INFINITY ? 1 : 2;
        out[o++] = (float) Math.exp(a[i]) >= 0 ? 1 : 2;
        out[o++] = (float) Math.tanh(a[i]) < 2 ? 1 : 2;
        float kept = 1;
        for (int k = 0; k < i % 3; k++) kept = size;
        out[o] = kept >= 0 ? 1 : 2;
    }

    @Kernel
    static void roundingErrorsByDefault(@GlobalId int i, double[] a, double[] b, double[] c, double[] out) {
        int o = i * Inputs.SLOTS;
        double x = a[i];
        double y = b[i];
        double z = c[i];
        out[o++] = x - (1 + x - 1);
        out[o++] = x + y - x;
        out[o++] = x + (y + z);
        out[o++] = x + y + (z + x);
        out[o++] = x * 0.1 * 10;
        out[o++] = (x + 1) * 3;
        out[o++] = x * y / y;
        out[o++] = x / 3;
        out[o++] = 0 / x;
        out[o++] = x / y + z / y;
        out[o++] = 1 / Math.sqrt(x);
        out[o] = Math.sqrt(x) * Math.sqrt(x);
    }

    /** The products are exact, so fusing cannot show, but their order in the sum can. */
    @Kernel
    static void productsInOrder(@GlobalId int i, float[] x, float[] y, float[] out) {
        float huge = y[i] * 0x1p40f;
        out[2 * i] = x[i] * 3 + huge * 2 - huge * 2;
        out[2 * i + 1] = x[i] * y[i] + huge * 2 + y[i] * 4 + huge * -2 + x[i] * 8;
    }

    @Kernel
    static void aZeroThatOnlyTheOptimiserFinds(@GlobalId int i, float[] a, float[] out) {
        float[] zeros = new float[8];
        out[i] = a[i] / zeros[5];
    }

    @Kernel
    static void aCastRoundsAProduct(@GlobalId int i, float[] x, float[] out) {
        float tenth = x[i] * 0.1f;
        out[i] = (float) ((double) tenth * tenth) - 0.01f;
    }

    @Kernel
    static void aWideningRoundsAProduct(@GlobalId int i, float[] x, float[] out) {
        float tenth = x[i] * 0.1f;
        float square = tenth * tenth;
        out[2 * i] = (float) (1.0 + tenth * -0.7f);
        out[2 * i + 1] = (float) ((double) square - tenth);
    }

    @Kernel
    static void halvingRoundsASubnormal(@GlobalId int i, int[] n, double[] x, double[] out) {
        double tiny = i % 16 == 0 ? Double.longBitsToDouble(n[i]) : x[i];
        out[i] = tiny / 2 - (tiny + 0.0) / 2;
    }

    @Kernel
    static void aZeroThatTheLibraryMakesOfConstants(@GlobalId int i, float[] out) {
        float[] zeros = new float[8];
        out[i] = Math.max(0f, zeros[5]) - 0f;
    }

    @Kernel
    static void aChoiceOfOneOrMinusZero(@GlobalId int i, float[] x, float[] out) {
        out[3 * i] = x[i] > 0 ? 1 : -0f;
        out[3 * i + 1] = x[i] < 1 ? -0f : -1;
        float chosen = -0f;
        if (x[i] > 2) chosen = 1;
        out[3 * i + 2] = chosen;
    }

    @Kernel
    static void branchesOnTheClassOfADouble(@GlobalId int i, double[] a, double[] out) {
        int o = i * Inputs.SLOTS;
        double x = a[i] * 0.0;
        if (Double.isFinite(x)) out[o] = x / 3;
        if (Double.isFinite(a[i])) out[o + 1] = a[i] / 3;
        if (Double.isNaN(x)) out[o + 2] = 7 / a[i];
        if (Double.isInfinite(a[i] * 4)) out[o + 3] = 1;
        long exponent = 0x7FF0000000000000L;
        if ((Double.doubleToRawLongBits(a[i] + 1) & exponent) != exponent) out[o + 4] = 1;
    }

    @Kernel
    static void branchesOnTheClassOfAFloat(@GlobalId int i, float[] a, double[] out) {
        int o = i * Inputs.SLOTS;
        float x = a[i] * 0f;
        if (Float.isFinite(x)) out[o] = x / 3.0;
        if (Float.isFinite(a[i])) out[o + 1] = a[i] / 3.0;
        if (Float.isNaN(x)) out[o + 2] = 7.0 / a[i];
        if (Float.isInfinite(a[i] * 4)) out[o + 3] = 1;
        if ((Float.floatToRawIntBits(a[i] + 1) & 0x7F800000) != 0x7F800000) out[o + 4] = 1;
    }

    @Kernel
    static void branchesOnTheUpperBitsOfALong(@GlobalId int i, long[] a, double[] out) {
        int o = i * Inputs.SLOTS;
        long exponent = 0x7FF0000000000000L;
        if ((a[i] & exponent) != exponent) out[o] = a[i] / 3.0;
        if (((int) ((a[i] + 1) >> 32) & Integer.MAX_VALUE) < 0x7FF00000) out[o + 1] = a[i] / 5.0;
        if (Integer.compareUnsigned((int) ((a[i] - 1) >> 32) << 1, 0xFFE00000) < 0) out[o + 2] = a[i] / 7.0;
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
