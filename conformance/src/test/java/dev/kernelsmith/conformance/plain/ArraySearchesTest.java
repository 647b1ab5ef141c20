package dev.kernelsmith.conformance.plain;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.Inputs;
import java.util.Arrays;

/** {@code binarySearch}, {@code equals}, {@code compare} and {@code mismatch}. */
public class ArraySearchesTest extends BothFrontEndsTable {
    static final long[] STEPS = {Long.MIN_VALUE, -7, 0, 0, 0, 3, 64, 1L << 32};
    static final float[] REALS = {Float.NEGATIVE_INFINITY, -1, -0f, 0f, 1.5f, Float.POSITIVE_INFINITY, Float.NaN};

    @Kernel
    public static void search(@GlobalId int i, int[] a, float[] b, short[] n, int[] out) {
        int at = Inputs.SLOTS * i;
        out[at] = Arrays.binarySearch(STEPS, a[i]);
        out[at + 1] = Arrays.binarySearch(REALS, b[i]);
        out[at + 2] = Arrays.binarySearch(n, i % 30, i % 30 + i % 11, n[i]);
        out[at + 3] = Arrays.binarySearch(new char[] {'a', 'c', '\uffff'}, (char) a[i]);
        // Java's answer for an unsorted array depends on the elements that it tries.
        out[at + 4] = Arrays.binarySearch(a, a[i]);
        out[at + 5] = Arrays.binarySearch(new int[0], i);
    }

    @Kernel
    public static void floatingPoint(@GlobalId int i, float[] a, float[] b, int[] out) {
        int at = Inputs.SLOTS * i;
        float[] p = {1, a[i]};
        float[] q = {1, b[i]};
        out[at] = Arrays.equals(p, q) ? 1 : 0;
        out[at + 1] = Arrays.compare(p, q);
        out[at + 2] = Arrays.mismatch(p, q);
        out[at + 3] = Arrays.compare(new double[] {a[i], 2}, new double[] {b[i]});
    }

    @Kernel
    public static void rangesAndRows(@GlobalId int i, byte[] a, boolean[][] flags, int[] out) {
        int at = Inputs.SLOTS * i;
        int from = i % 40;
        int other = i / 31 % 2 == 0 ? from + 31 : i % 7;
        out[at] = Arrays.equals(a, from, from + i % 4, a, other, other + i % 3) ? 1 : 0;
        out[at + 1] = Arrays.compare(a, from, from + i % 4, a, other, other + i % 3);
        out[at + 2] = Arrays.mismatch(a, from, from + i % 4, a, other, other + i % 3);
        out[at + 3] = Arrays.compare(flags[i], flags[from]);
        out[at + 4] = Arrays.mismatch(flags[i], flags[from]);
        out[at + 5] = Arrays.mismatch(a, a.length, a.length, a, 0, 0);
    }

    @Kernel
    @Faults("the range is out of bounds")
    public static void rangePastTheEnd(@GlobalId int i, int[] n, int[] out) {
        out[i] = Arrays.binarySearch(n, i, i + 2, n[i]);
    }

    @Kernel
    @Faults("the range is out of bounds")
    public static void rangeBackwards(@GlobalId int i, int[] n, int[] out) {
        out[i] = Arrays.mismatch(n, 0, 1, n, 5, i);
    }
}
