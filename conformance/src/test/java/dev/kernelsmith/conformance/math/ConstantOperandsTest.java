package dev.kernelsmith.conformance.math;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** With one operand known, the compiler folds part of a library function, special cases and all. */
class ConstantOperandsTest extends KernelTable {
    @Kernel
    static void floatPowers(@GlobalId int i, float[] a, float[] out) {
        int o = i * SLOTS;
        out[o++] = (float) Math.pow(a[i], 0);
        out[o++] = (float) Math.pow(a[i], 1);
        out[o++] = (float) Math.pow(a[i], Float.NaN);
        out[o++] = (float) Math.pow(a[i], Float.NEGATIVE_INFINITY);
        out[o++] = (float) Math.pow(0, a[i]);
        out[o++] = (float) Math.pow(-1, a[i]);
        out[o] = (float) Math.pow(Float.POSITIVE_INFINITY, a[i]);
    }

    @Kernel
    static void floatSpecials(@GlobalId int i, float[] a, int[] out) {
        int o = i * SLOTS;
        out[o++] = Float.floatToIntBits(Math.min(a[i], Float.NaN));
        out[o++] = Float.floatToIntBits(Math.min(a[i], -0f));
        out[o++] = Float.floatToIntBits(Math.max(Float.NEGATIVE_INFINITY, a[i]));
        out[o++] = Float.floatToIntBits(a[i] % 0);
        out[o++] = Float.floatToIntBits(a[i] % Float.POSITIVE_INFINITY);
        out[o++] = Float.floatToIntBits(Float.MAX_VALUE % a[i]);
        out[o++] = Float.floatToIntBits(Math.copySign(0, a[i]));
        out[o++] = Float.floatToIntBits((float) Math.hypot(a[i], Float.NEGATIVE_INFINITY));
        out[o] = Float.floatToIntBits((float) Math.atan2(0, a[i]));
    }

    @Kernel
    static void doubleSpecials(@GlobalId int i, double[] a, long[] out) {
        int o = i * SLOTS;
        out[o++] = Double.doubleToLongBits(Math.max(a[i], Double.NaN));
        out[o++] = Double.doubleToLongBits(Math.pow(a[i], 0));
        out[o++] = Double.doubleToLongBits(Math.pow(-1, a[i]));
        out[o++] = Double.doubleToLongBits(a[i] % 1);
        out[o] = Double.doubleToLongBits(Math.scalb(a[i], Integer.MIN_VALUE));
    }

    /** The counter becomes a constant only once the loop is unrolled. */
    @Kernel
    static void afterUnrolling(@GlobalId int i, float[] out) {
        for (int k = -1; k < 2; k++) {
            float v = k;
            int o = i * SLOTS + 4 * (k + 1);
            out[o++] = (float) Math.log(v);
            out[o++] = (float) Math.sqrt(v);
            out[o++] = Math.signum(v);
            out[o] = (int) (1 / v);
        }
    }
}
