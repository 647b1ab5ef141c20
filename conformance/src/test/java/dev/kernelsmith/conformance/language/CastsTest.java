package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.AlsoEmulated;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Conversions between the numeric types. */
@AlsoEmulated
class CastsTest extends KernelTable {
    @Kernel
    static void floatsSaturateAndNanIsZero(@GlobalId int i, float[] a, int[] out) {
        int o = i * SLOTS;
        out[o++] = (int) a[i];
        out[o++] = (short) a[i];
        out[o++] = (char) a[i];
        out[o] = (byte) a[i];
    }

    @Kernel
    static void floatsToLong(@GlobalId int i, float[] a, long[] out) {
        out[i] = (long) a[i];
    }

    @Kernel
    static void doublesSaturateAndNanIsZero(@GlobalId int i, double[] a, long[] out) {
        int o = i * SLOTS;
        out[o++] = (long) a[i];
        out[o++] = (int) a[i];
        out[o++] = (short) a[i];
        out[o++] = (char) a[i];
        out[o] = (byte) a[i];
    }

    @Kernel
    static void constantsSaturateToo(@GlobalId int i, long[] out) {
        int o = i * SLOTS;
        float huge = 3e9f;
        double nan = Double.NaN;
        out[o++] = (int) huge;
        out[o++] = (int) -huge;
        out[o++] = (long) nan;
        out[o++] = (int) Float.NaN;
        out[o++] = (long) 1e300;
        out[o++] = (byte) huge;
        out[o] = (char) -1.5;
    }

    @Kernel
    static void intsRoundToTheNearestFloat(@GlobalId int i, int[] a, int[] b, float[] out) {
        out[2 * i] = a[i];
        out[2 * i + 1] = a[i] ^ b[i] * 31;
    }

    @Kernel
    static void longsRoundOnce(@GlobalId int i, long[] a, long[] b, float[] p, double[] q) {
        p[i] = a[i] + b[i];
        q[i] = a[i] + b[i];
    }

    @Kernel
    static void betweenFloatAndDouble(@GlobalId int i, double[] a, float[] b, float[] p, double[] q) {
        p[i] = (float) a[i];
        q[i] = b[i];
    }

    @Kernel
    static void roundTripsAreNotIdentities(@GlobalId int i, int[] a, double[] b, long[] c, double[] out) {
        int o = i * SLOTS;
        out[o++] = (int) (float) a[i];
        out[o++] = (float) b[i];
        out[o++] = (float) a[i];
        out[o++] = (int) c[i];
        out[o++] = (char) (byte) a[i];
        out[o++] = (byte) (char) a[i];
        out[o] = (int) (long) b[i];
    }

    @Kernel
    static void compoundAssignmentComputesInTheWiderType(@GlobalId int i, int[] x, float[] y, long[] a, int[] out) {
        int o = i * SLOTS;
        int v = x[i];
        out[o++] = v += y[i];
        out[o++] = v *= 2.5f;
        out[o++] = v -= (double) y[i] / 2;
        out[o++] = v /= a[i] | 1;
        out[o++] *= 1e9f;
        byte small = (byte) x[i];
        small *= 1e9f;
        out[o] = small;
    }

    @Kernel
    static void mixedComparisonsPromote(@GlobalId int i, int[] a, float[] b, long[] c, boolean[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] == b[i];
        out[o++] = a[i] < b[i];
        out[o++] = c[i] >= b[i];
        out[o++] = a[i] == 16777216f;
        out[o] = b[i] == 0.1;
    }

    @Kernel
    static void conditionalsPromoteBothArms(@GlobalId int i, int[] a, long[] out) {
        out[2 * i] = (long) (i % 2 == 0 ? a[i] : 1f);
        out[2 * i + 1] = (i % 2 == 0 ? a[i] : 1L) << 33;
    }

    @Kernel
    static void bitCasts(@GlobalId int i, float[] a, double[] b, long[] out) {
        int o = i * SLOTS;
        out[o++] = Float.floatToIntBits(a[i]);
        out[o++] = Float.floatToRawIntBits(a[i]);
        out[o++] = Double.doubleToLongBits(b[i]);
        out[o++] = Double.doubleToRawLongBits(b[i]);
        out[o++] = (long) Float.intBitsToFloat(0x4B000000 + i);
        out[o] = (long) Double.longBitsToDouble(0x4330000000000000L + i);
    }
}
