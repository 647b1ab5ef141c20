package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Operands run left to right, once each, and only when Java runs them. */
class EvaluationOrderTest extends KernelTable {
    static int bump(int[] cells, int at) {
        cells[at] += 10;
        return cells[at];
    }

    static boolean mark(int[] cells, int at, int digit, boolean result) {
        cells[at] = cells[at] * 10 + digit;
        return result;
    }

    static int digits(int hundreds, int tens, int ones) {
        return hundreds * 100 + tens * 10 + ones;
    }

    @Kernel
    static void shortCircuitsSkipCalls(@GlobalId int i, int[] out) {
        int o = 2 * i;
        boolean p = (i & 1) != 0;
        boolean q = (i & 2) != 0;
        boolean r = (i & 4) != 0;
        out[o + 1] = mark(out, o, 1, p) && mark(out, o, 2, q) || mark(out, o, 3, r) && !mark(out, o, 4, p) ? 1 : 0;
    }

    @Kernel
    static void plainBooleanOperatorsDoNot(@GlobalId int i, int[] out) {
        int o = 2 * i;
        boolean v = mark(out, o, 1, false) & mark(out, o, 2, i > 5) | mark(out, o, 3, true) | mark(out, o, 4, i > 9);
        v |= mark(out, o, 5, false);
        out[o + 1] = v ? 1 : 0;
    }

    @Kernel
    static void shortCircuitsSkipAssignments(@GlobalId int i, int[] x, int[] out) {
        int v = x[i];
        boolean taken = v++ > 0 && v++ > 5 || (v *= 3) < -9;
        out[i] = taken ? v : -v;
    }

    @Kernel
    static void constantConditionsStillRunTheLeftSide(@GlobalId int i, int[] x, int[] out) {
        int v = x[i];
        if (v++ > 0 && false) v = 100;
        if (v++ > 0 || true) v *= 2;
        if (false && v++ > 0) v = 200;
        out[i] = (v++ > 0 ? 7 : 7) + v;
    }

    @Kernel
    static void conditionalsRunOneArm(@GlobalId int i, int[] x, int[] out) {
        int v = x[i];
        out[2 * i + 1] = v + (v > 0 ? bump(out, 2 * i) : v < -5 ? v-- : (v = 9)) + v;
    }

    @Kernel
    static void compoundAssignmentReadsBeforeTheCall(@GlobalId int i, int[] out) {
        out[i] += bump(out, i);
    }

    @Kernel
    static void compoundAssignmentReadsBeforeTheAssignment(@GlobalId int i, int[] x, int[] out) {
        int v = x[i];
        v += v = 3;
        v *= v++ + v;
        v ^= v ^= v ^= i;
        out[i] -= out[i] = v;
    }

    @Kernel
    static void loadsComeBeforeLaterCalls(@GlobalId int i, int[] out) {
        int o = 2 * i;
        out[o + 1] = out[o] * 1000 + bump(out, o) - out[o] * 7 + bump(out, o);
    }

    @Kernel
    static void indexComesBeforeTheValue(@GlobalId int i, int[] out) {
        int k = i * SLOTS;
        out[k] = k = k + 1;
        out[k++] = k++;
        out[k] += ++k;
        out[++k] = out[k - 1] = out[++k] = k;
        out[k++]++;
        --out[++k];
    }

    @Kernel
    static void indexIsEvaluatedOnce(@GlobalId int i, int[] out) {
        int[] calls = {0};
        out[i * SLOTS + bump(calls, 0) / 10] += 5;
        out[i * SLOTS + bump(calls, 0) / 10]++;
        out[i * SLOTS] = calls[0];
    }

    @Kernel
    static void incrementsInOneExpression(@GlobalId int i, int[] x, int[] out) {
        int v = x[i];
        v = v++;
        out[2 * i] = v++ + v * ++v - v-- * --v + v;
        out[2 * i + 1] = v + (v = 2) * v;
    }

    @Kernel
    static void argumentsRunLeftToRight(@GlobalId int i, int[] x, int[] out) {
        int v = x[i];
        out[2 * i] = digits(v, v++, digits(v, v = 4, v--));
        out[2 * i + 1] = Math.max(v, v += 3) - Math.min(v++, v);
    }

    @Kernel
    static void initialisersRunLeftToRight(@GlobalId int i, int[] x, int[] out) {
        int v = x[i], w = v++ * 2, u = w + v;
        int[] cells = {v, v++, v += u, v};
        int[][] grid = {{v--, v}, {v *= 2, v}};
        out[i] = digits(cells[0], cells[1], cells[2]) + cells[3] + digits(grid[0][0], grid[0][1], grid[1][0]);
    }

    @Kernel
    static void indicesOfTwoDimensionsRunInOrder(@GlobalId int i, int[] out) {
        int[][] grid = new int[3][3];
        int k = i & 1;
        grid[k][k = 2] = k + 5;
        k = 0;
        grid[k++][k++] += k;
        out[i] = digits(grid[0][2], grid[1][2], grid[0][1]);
    }

    @Kernel
    static void sideEffectsInLoopHeads(@GlobalId int i, int[] n, int[] out) {
        int left = n[i];
        int sum = 0;
        while (left-- > 0 && (sum += left) < 300) sum++;
        for (int k = 0; bump(out, 2 * i) < 50 + k; k += sum++ & 1) sum += 2;
        out[2 * i + 1] = sum * 100 + left;
    }

    @Kernel
    static void aCopyKeepsItsValue(@GlobalId int i, int[] x, int[] y, int[] out) {
        int p = x[i];
        int q = y[i];
        int old = out[i];
        for (int k = 0; k < i % 5; k++) {
            int swapped = p;
            p = q;
            q = swapped + k;
        }
        out[i] = p;
        out[i] += old * q + out[i];
    }
}
