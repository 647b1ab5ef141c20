package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Local arrays, which the optimiser may turn into scalars. */
class LocalArraysTest extends KernelTable {
    static final int SIDE = 3;

    @Kernel
    static void startAsZeros(@GlobalId int i, int[] n, double[] out) {
        int[] ints = new int[4];
        long[] longs = new long[4];
        float[] floats = new float[4];
        double[] doubles = new double[4];
        int k = n[i] % 4;
        ints[k]++;
        longs[k]--;
        floats[k] += 0.5f;
        doubles[k] -= 0.25;
        out[i] = ints[0] + longs[1] + floats[2] + doubles[3];
    }

    @Kernel
    static void constantIndicesAfterUnrolling(@GlobalId int i, int[] x, int[] out) {
        int[] window = new int[2 * SIDE + 1];
        for (int k = 0; k < window.length; k++) window[k] = x[(i + k) % x.length];
        for (int k = 1; k < window.length; k++) window[k] += window[k - 1] * k;
        for (int k = 0; k < window.length; k++) out[i * SLOTS + k] = window[window.length - 1 - k];
    }

    @Kernel
    static void aTriangleOfWalks(@GlobalId int i, int[] n, int[] out) {
        int[] row = new int[20];
        for (int k = 0; k < row.length; k++) row[k] = i + k * k;
        for (int last = Math.floorMod(n[i], 19); last >= 0; last--) {
            for (int k = 0; k <= last; k++) row[k] = row[k] * 3 - row[k + 1];
        }
        out[i] = row[0] + row[7] * row[19];
    }

    @Kernel
    @Faults("index 20")
    static void aWalkOffTheEnd(@GlobalId int i, int[] out) {
        int[] row = new int[20];
        for (int k = 0; k <= i % 21; k++) row[k] = i - k;
        out[i] = row[3] + row[19];
    }

    @Kernel
    static void oneVaryingIndexAmongConstantOnes(@GlobalId int i, int[] n, int[] out) {
        int[] cells = {1, 2, 3, 4};
        cells[0] = 10;
        cells[n[i] & 3] = 20;
        cells[1] += cells[0];
        out[i] = cells[0] + cells[1] * 100 + cells[n[i] >> 2 & 3] * 10000;
    }

    @Kernel
    static void insertionSort(@GlobalId int i, int[] x, int[] out) {
        int[] sorted = new int[9];
        for (int k = 0; k < sorted.length; k++) {
            int value = x[(i + k * 13) % x.length];
            int at = k;
            while (at > 0 && sorted[at - 1] > value) sorted[at] = sorted[--at];
            sorted[at] = value;
        }
        int o = i * SLOTS;
        for (int value : sorted) out[o++] = value;
    }

    @Kernel
    static void asAStack(@GlobalId int i, int[] n, int[] out) {
        int[] stack = new int[64];
        int top = 0;
        int leaves = 0;
        stack[top++] = n[i] % 10;
        while (top > 0) {
            int value = stack[--top];
            if (value < 2) {
                leaves++;
            } else {
                stack[top++] = value - 1;
                stack[top++] = value - 2;
            }
        }
        out[i] = leaves;
    }

    @Kernel
    static void twoDimensions(@GlobalId int i, int[] x, int[] out) {
        int[][] matrix = new int[SIDE][SIDE + 1];
        for (int row = 0; row < matrix.length; row++) {
            for (int column = 0; column < matrix[row].length; column++) matrix[row][column] = x[i] * row - column;
        }
        matrix[i % SIDE][i % 4] += 100;
        int o = i * SLOTS;
        for (int[] row : matrix) {
            for (int value : row) out[o++] = value;
        }
    }

    @Kernel
    static void threeDimensions(@GlobalId int i, int[] n, float[] out) {
        float[][][] cube = new float[2][3][4];
        for (int k = 0; k < n[i]; k++) cube[k % 2][k % 3][k % 4] += k;
        out[i] = cube[i % 2][i % 3][i % 4] + cube[1][2][3] * 64 + cube[0].length + cube[1][0].length;
    }

    static void scale(int[] row, int factor) {
        for (int k = 0; k < row.length; k++) row[k] *= factor;
    }

    @Kernel
    static void aRowKeepsItsIndex(@GlobalId int i, int[] out) {
        int[][] matrix = {{1, 2}, {3, 4}, {5, 6}};
        int at = i % 2;
        int[] row = matrix[at];
        at++;
        row[0] += 10;
        scale(matrix[at], i);
        out[i] = matrix[0][0] + matrix[1][0] * 3 + matrix[2][1] * 5 + row[1];
    }

    @Kernel
    static void twoNamesForOneArray(@GlobalId int i, int[] x, int[] out) {
        int[] cells = {x[i], 2};
        int[] same = cells;
        var target = out;
        same[0] *= 3;
        cells[1] += same[0];
        target[i] = same[1] + cells[0];
        out[i] += target[i];
    }

    @Kernel
    static void forEachSeesLaterStoresAndCopiesEachElement(@GlobalId int i, int[] x, long[] out) {
        int[] cells = {x[i], 1, 2, 3};
        int k = 0;
        long sum = 0;
        for (long value : cells) {
            cells[++k % 4] += (int) value;
            value <<= 33;
            sum += value;
        }
        out[i] = sum + cells[0];
    }

    @Kernel
    static void forEachOverAParameter(@GlobalId int i, byte[] x, int[] out) {
        int hash = 0;
        int seen = 0;
        for (final var value : x) {
            if (value == 3) continue;
            if (seen++ == i % 50) break;
            hash = hash * 31 + value;
        }
        out[i] = hash;
    }

    @Kernel
    static void otherSpellings(@GlobalId int i, int[] out) {
        final int length = 2;
        int cStyle[] = new int[length],
                plain = 4,
                grid[]
                [] =
                        {
                            {1},
                            {
                                2,
                            },
                        };
        var widened = new long[] {i, 'a'};
        int[] none = {};
        int[] alsoNone = new int[0];
        for (int value : none) plain += value;
        cStyle[1] = new int[] {7, 8, 9}[i % 3];
        out[i] = cStyle[1] + plain + grid[i & 1][0] + (int) (widened[0] + widened[1]) + alsoNone.length;
    }

    @Kernel
    static void large(@GlobalId int i, int[] n, int[] out) {
        int[] cells = new int[1024];
        for (int k = 0; k < n[i]; k++) cells[k * 37 * i & 1023] += k;
        out[i] = cells[0] + cells[37 * i & 1023] + cells[1023];
    }
}
