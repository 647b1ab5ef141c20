package dev.kernelsmith.conformance.math;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;
import dev.kernelsmith.intrinsic.FastMath;

/** The functions on floats and doubles that give Java's bits. */
class ExactFunctionsTest extends KernelTable {
    static int bits(float value) {
        return Float.floatToIntBits(value);
    }

    static long bits(double value) {
        return Double.doubleToLongBits(value);
    }

    @Kernel
    static void floatRounding(@GlobalId int i, float[] a, int[] out) {
        int o = i * SLOTS;
        out[o++] = bits((float) Math.floor(a[i]));
        out[o++] = bits((float) Math.ceil(a[i]));
        out[o++] = bits((float) Math.rint(a[i]));
        out[o++] = (int) Math.floor(a[i]);
        out[o++] = Math.round(a[i]);
        out[o] = Math.round(-a[i]);
    }

    @Kernel
    static void doubleRounding(@GlobalId int i, double[] a, long[] out) {
        int o = i * SLOTS;
        out[o++] = bits(Math.floor(a[i]));
        out[o++] = bits(Math.ceil(a[i]));
        out[o++] = bits(Math.rint(a[i]));
        out[o++] = Math.round(a[i]);
        out[o++] = Math.round(-a[i]);
        out[o] = Math.round(Math.nextDown(a[i]));
    }

    @Kernel
    static void floatSignsAndOrder(@GlobalId int i, float[] a, float[] b, int[] out) {
        int o = i * SLOTS;
        out[o++] = bits(Math.abs(a[i]));
        out[o++] = bits(Math.signum(a[i]));
        out[o++] = bits(Math.copySign(a[i], b[i]));
        out[o++] = bits(Math.min(a[i], b[i]));
        out[o++] = bits(Math.max(a[i], b[i]));
        out[o++] = bits(Math.max(a[i], 0));
        out[o++] = bits(Float.min(1, a[i]));
        out[o++] = Float.compare(a[i], b[i]);
        out[o++] = Float.hashCode(a[i]);
        out[o] = (Float.isNaN(a[i]) ? 1 : 0) + (Float.isInfinite(a[i]) ? 2 : 0) + (Float.isFinite(a[i]) ? 4 : 0);
    }

    @Kernel
    static void doubleSignsAndOrder(@GlobalId int i, double[] a, double[] b, long[] out) {
        int o = i * SLOTS;
        out[o++] = bits(Math.abs(a[i]));
        out[o++] = bits(Math.signum(a[i]));
        out[o++] = bits(Math.copySign(a[i], b[i]));
        out[o++] = bits(Math.min(a[i], b[i]));
        out[o++] = bits(Math.max(a[i], b[i]));
        out[o++] = bits(Double.max(a[i], 0));
        out[o++] = Double.compare(a[i], b[i]);
        out[o++] = Double.hashCode(a[i]);
        out[o] = (Double.isNaN(a[i]) ? 1 : 0) + (Double.isInfinite(a[i]) ? 2 : 0) + (Double.isFinite(a[i]) ? 4 : 0);
    }

    @Kernel
    static void floatFormat(@GlobalId int i, float[] a, float[] b, int[] x, int[] out) {
        int o = i * SLOTS;
        out[o++] = Math.getExponent(a[i]);
        out[o++] = bits(Math.ulp(a[i]));
        out[o++] = bits(Math.nextUp(a[i]));
        out[o++] = bits(Math.nextDown(a[i]));
        out[o++] = bits(Math.nextAfter(a[i], b[i]));
        out[o++] = bits(Math.scalb(a[i], x[i] * 9));
        out[o] = bits((float) Math.IEEEremainder(a[i], b[i]));
    }

    @Kernel
    static void doubleFormat(@GlobalId int i, double[] a, double[] b, int[] x, long[] out) {
        int o = i * SLOTS;
        out[o++] = Math.getExponent(a[i]);
        out[o++] = bits(Math.ulp(a[i]));
        out[o++] = bits(Math.nextUp(a[i]));
        out[o++] = bits(Math.nextDown(a[i]));
        out[o++] = bits(Math.nextAfter(a[i], b[i]));
        out[o++] = bits(Math.nextAfter((float) a[i], b[i]));
        out[o++] = bits(Math.scalb(a[i], x[i] * 60));
        out[o] = bits(Math.IEEEremainder(a[i], b[i]));
    }

    @Kernel
    static void resultsThatJavaPromisesExactly(@GlobalId int i, int[] x, int[] n, float[] out, double[] outDoubles) {
        int o = i * SLOTS;
        float base = x[i];
        float power = n[i] % 6;
        out[o] = (float) Math.pow(base, power);
        out[o + 1] = (float) Math.cbrt(base * base * base);
        out[o + 2] = (float) Math.log10((float) Math.pow(10, power));
        outDoubles[o] = Math.pow(x[i], n[i] % 12);
        outDoubles[o + 1] = Math.cbrt(x[i] * x[i] * x[i]);
        outDoubles[o + 2] = Math.log10(Math.pow(10, n[i] % 23));
    }

    /** In 32 bits, each of these would come out as 0. */
    @Kernel
    static void aResultThatIsNotCastStraightBackIsADouble(@GlobalId int i, float[] n, boolean[] out) {
        float v = n[i] + 0.5f;
        double root = Math.sqrt(v);
        out[2 * i] = Math.abs(root * root - v) < 1e-12;
        out[2 * i + 1] = (float) (Math.exp(v * 1e-10f) - 1) > 0;
    }

    /** An x86 processor makes its NaNs with the sign bit set. */
    @Kernel
    static void nanWithASignBit(@GlobalId int i, double[] x, long[] out) {
        int o = i * SLOTS;
        double nan = Double.longBitsToDouble(0xFFF8000000000000L + i);
        out[o++] = bits(nan);
        out[o++] = bits(Math.min(nan, x[i]));
        out[o++] = bits(Math.max(x[i], nan));
        out[o++] = bits(Math.hypot(x[i], nan));
        out[o++] = bits(Math.atan2(nan, x[i]));
        out[o++] = bits(x[i] % nan);
        out[o++] = Math.round(nan);
        out[o++] = (int) nan;
        out[o++] = Math.getExponent(nan);
        out[o] = (Double.isNaN(Math.abs(nan)) ? 1 : 0) + (Double.isFinite(nan) ? 2 : 0) + (nan != nan ? 4 : 0);
    }

    @Kernel
    static void fastMinMaxAndFma(@GlobalId int i, float[] x, float[] y, float[] out) {
        int o = i * SLOTS;
        out[o++] = FastMath.min(x[i], y[i]);
        out[o++] = FastMath.max(x[i], y[i]);
        out[o++] = FastMath.fma(x[i], y[i], 3);
        out[o] = Math.fma(x[i], y[i], i);
    }
}
