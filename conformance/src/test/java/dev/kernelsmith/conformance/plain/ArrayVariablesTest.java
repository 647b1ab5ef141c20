package dev.kernelsmith.conformance.plain;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.intrinsic.Int2;

/** Variables, conditionals and results that hold one of several arrays. */
public class ArrayVariablesTest extends BothFrontEndsTable {
    static final int[] TABLE = {3, 1, 4};

    static int[] square(int[] z) {
        int[] next = new int[z.length];
        next[0] += z[0] * z[0] - z[1] * z[1];
        next[1] += 2 * z[0] * z[1] + 1;
        return next;
    }

    static int[] firstPositive(int[][] rows, int from, int[] otherwise) {
        for (int k = from; k < from + 2 && k < rows.length; k++) {
            if (rows[k][0] > 0) return rows[k];
        }
        return otherwise;
    }

    static int[] longer(int[] p, int[] q) {
        if (p.length < q.length) p = q;
        return p;
    }

    @Kernel
    public static void chosen(@GlobalId int i, int[] a, int[] b, int[] outEven, int[] outOdd) {
        int[] source = i % 2 == 0 ? a : b;
        int[] target;
        if (i % 3 == 0) target = outEven;
        else target = outOdd;
        target[i] = source[i] + (i > 5 ? TABLE : source).length;
        target[i] += (i % 5 == 0 ? new int[] {7} : i % 5 == 1 ? TABLE : a)[i % 5 == 0 ? 0 : 2];
    }

    @Kernel
    public static void swapped(@GlobalId int i, byte[] x, int[] n, int[] out) {
        byte[] previous = new byte[6];
        byte[] current = new byte[6];
        for (int pass = 0; pass < n[i] % 5; pass++) {
            for (int k = 1; k < current.length; k++) current[k] = (byte) (previous[k] * 7 + current[k - 1] + x[i]);
            byte[] spare = previous;
            previous = current;
            current = spare;
        }
        out[i] = previous[5] * 256 + current[5];
    }

    @Kernel
    public static void usedAsAValue(@GlobalId int i, int[] x, int[] n, int[] out) {
        int[] z = {x[i], i};
        z = square(z);
        for (int pass = 0; pass < n[i] % 6; pass++) z = square(z);
        out[2 * i] = z[0];
        out[2 * i + 1] = z[1];
    }

    @Kernel
    public static void earlierArraysOfOneNewStayApart(@GlobalId int i, int[] n, int[] out) {
        int[] newest = {1, 1};
        int[] older = newest;
        int[] best = newest;
        for (int pass = 0; pass < n[i] % 9; pass++) {
            int[] made = new int[2];
            made[pass & 1] = newest[0] + 2 * older[1] + 3 * best[0] + i;
            older = newest;
            newest = made;
            if ((i >> pass & 1) != 0) best = older;
            // It may be the same array as another.
            best[1]++;
        }
        System.arraycopy(newest, 0, out, 6 * i, 2);
        System.arraycopy(older, 0, out, 6 * i + 2, 2);
        System.arraycopy(best, 0, out, 6 * i + 4, 2);
    }

    /** Both share their spare places, and each has a variable that the other never reaches. */
    @Kernel
    public static void earlierArraysOfTwoNewsStayApart(@GlobalId int i, int[] n, int[] out) {
        int[] left = {1, 2};
        int[] right = {3, 4};
        int[] either = left;
        for (int pass = 0; pass < n[i] % 9; pass++) {
            int[] first = {left[1] + i, either[0]};
            int[] second = {right[1] - i, first[0]};
            if ((i >> pass & 1) != 0) left = first;
            if ((i >> pass & 2) != 0) right = second;
            if (pass % 3 == 1) either = i % 3 == 0 ? first : second;
        }
        out[i] = ((left[0] * 31 + left[1]) * 31 + right[0]) * 31 + right[1] + 7 * either[1];
    }

    @Kernel
    public static void results(@GlobalId int i, int[][] rows, int[] x, int[] out) {
        int[] row = firstPositive(rows, i, TABLE);
        int[] picked = switch (i % 3) {
            case 0 -> row;
            case 1 -> longer(new int[] {9, 8}, row);
            default -> x;
        };
        for (int value : row) out[i] = out[i] * 3 + value;
        out[i] += picked[picked.length - 1];
    }

    @Kernel
    public static void orderOfEvaluation(@GlobalId int i, int[] out) {
        int[] p = {1, 2, 3, 4};
        int[] q = {5, 6};
        int[] first = p;
        p[(p = q).length - 1] = p[0] + i;
        int[] overlapping = i % 2 == 0 ? first : q;
        System.arraycopy(first, 0, overlapping, 1, overlapping.length - 1);
        out[i] = ((first[1] * 31 + first[2]) * 31 + first[3]) * 31 + p[1];
    }

    @Kernel
    public static void ofRecords(@GlobalId int i, Int2[] x, Int2[] y, int[] out) {
        Int2[] pair = {(i % 2 == 0 ? x : y)[i], new Int2(i, 1)};
        for (int pass = 0; pass < i % 4; pass++) pair = new Int2[] {pair[1], pair[0].plus(pair[1])};
        out[i] = pair[0].dot(pair[1]);
    }

    @Kernel
    @Faults("index 2 is out of bounds for .* of length 2")
    public static void checkedAgainstTheArrayThatItHolds(@GlobalId int i, int[] x) {
        int[] target = i == 77 ? new int[2] : new int[3];
        target[2] = i;
        x[i] = target[2];
    }
}
