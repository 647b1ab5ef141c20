package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.AlsoEmulated;
import dev.kernelsmith.conformance.harness.KernelTable;

/** What floats and doubles promise without {@code exactFloats}. */
@AlsoEmulated
class FloatsTest extends KernelTable {
    @Kernel
    static void floatArithmetic(@GlobalId int i, float[] x, float[] y, float[] out) {
        int o = i * SLOTS;
        float v = x[i];
        out[o++] = x[i] + y[i];
        out[o++] = x[i] - y[i] * x[i];
        out[o++] = -x[i] / 4;
        out[o++] = v++ + ++v;
        out[o++] *= y[i];
        out[o++]--;
        out[o] = i / 2 + i / 2f;
    }

    @Kernel
    static void doubleArithmetic(@GlobalId int i, double[] x, float[] y, double[] out) {
        int o = i * SLOTS;
        double v = x[i];
        out[o++] = x[i] + 0x1p40 * y[i];
        out[o++] = x[i] * 16777217 - y[i];
        out[o++] = v-- - --v;
        out[o] /= 8;
    }

    @Kernel
    static void floatComparisonsWithNan(@GlobalId int i, float[] a, float[] b, boolean[] out) {
        int o = i * SLOTS;
        float v = a[i];
        out[o++] = v == b[i];
        out[o++] = v != b[i];
        out[o++] = v < b[i];
        out[o++] = v <= b[i];
        out[o++] = v > b[i];
        out[o++] = v >= b[i];
        out[o++] = !(v < b[i]);
        out[o++] = !(v >= b[i]);
        out[o++] = v != v;
        out[o++] = v == v;
        out[o++] = v <= v;
        out[o++] = v != Float.NaN;
        out[o++] = v < Float.POSITIVE_INFINITY;
        out[o++] = v == Float.NEGATIVE_INFINITY;
        out[o] = v != 0;
    }

    @Kernel
    static void doubleComparisonsWithNan(@GlobalId int i, double[] a, double[] b, boolean[] out) {
        int o = i * SLOTS;
        double v = a[i];
        out[o++] = v == b[i];
        out[o++] = v != b[i];
        out[o++] = v < b[i];
        out[o++] = v >= b[i];
        out[o++] = !(v > b[i]);
        out[o++] = v != v;
        out[o] = v <= Double.POSITIVE_INFINITY;
    }

    @Kernel
    static void branchesOnNan(@GlobalId int i, float[] a, float[] b, int[] out) {
        int path = 0;
        if (a[i] < b[i]) path += 1;
        else path += 2;
        if (!(a[i] > b[i])) path += 4;
        for (int k = 0; k < 3 && a[i] <= b[i]; k++) path += 8;
        while (a[i] >= b[i] && path < 100) path += 64;
        out[i] = path;
    }

    @Kernel
    static void conditionalsAreNotMinOrMax(@GlobalId int i, float[] a, float[] b, float[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] < b[i] ? a[i] : b[i];
        out[o++] = a[i] > b[i] ? a[i] : b[i];
        out[o++] = a[i] < 0 ? 0 : a[i];
        out[o] = a[i] >= 1 ? 1 : a[i];
    }

    @Kernel
    static void remainderIsExact(@GlobalId int i, float[] a, float[] b, int[] out) {
        out[2 * i] = Float.floatToIntBits(a[i] % b[i]);
        out[2 * i + 1] = Float.floatToIntBits(a[i] % 3);
    }

    @Kernel
    static void doubleRemainderIsExact(@GlobalId int i, double[] a, double[] b, long[] out) {
        double v = a[i];
        v %= b[i];
        out[i] = Double.doubleToLongBits(v);
    }

    @Kernel
    static void floatConstants(@GlobalId int i, int[] out) {
        int o = i * SLOTS;
        float zero = 0;
        out[o++] = Float.floatToIntBits(1f / 0);
        out[o++] = Float.floatToIntBits(zero / zero);
        out[o++] = Float.floatToIntBits(-zero);
        out[o++] = Float.floatToIntBits(Float.MAX_VALUE * 2);
        out[o++] = Float.floatToIntBits(Math.signum(0f));
        out[o++] = Float.floatToIntBits(1e10f % 3);
        out[o++] = Float.floatToIntBits(1.00000017881393421514957253748434595763683319091796875001f);
        out[o] = Float.floatToIntBits(0x1.8p-3f + .5f + 5.f + 1_0e-1F);
    }

    @Kernel
    static void constantsAreStoredExactly(@GlobalId int i, float[] out, double[] outDoubles) {
        int o = i * SLOTS;
        out[o] = Float.NaN;
        out[o + 1] = Float.NEGATIVE_INFINITY;
        out[o + 2] = Float.MAX_VALUE;
        out[o + 3] = Float.MIN_NORMAL;
        out[o + 4] = 0.1f;
        out[o + 5] = (float) Math.PI;
        outDoubles[o] = Double.NaN;
        outDoubles[o + 1] = Double.POSITIVE_INFINITY;
        outDoubles[o + 2] = -Double.MAX_VALUE;
        outDoubles[o + 3] = Double.MIN_NORMAL;
        outDoubles[o + 4] = 0.1;
        outDoubles[o + 5] = 0.1f;
        outDoubles[o + 6] = 1e23d;
    }

    @Kernel
    static void specialScalars(@GlobalId int i, float a, double b, long[] out) {
        out[2 * i] = Float.floatToIntBits(a);
        out[2 * i + 1] = Double.doubleToLongBits(b);
    }

    @Kernel
    static void floatLoopCounter(@GlobalId int i, float[] x, float[] out) {
        float sum = 0;
        for (float t = x[i]; t < 3; t += 0.25f) sum += t;
        for (float t = 0; t < 2; t += 0.5f) sum += t * x[i];
        out[i] = sum;
    }
}
