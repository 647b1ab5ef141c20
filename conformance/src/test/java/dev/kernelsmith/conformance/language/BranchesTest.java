package dev.kernelsmith.conformance.language;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.GridSize;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Conditions, jumps and labels. */
class BranchesTest extends KernelTable {
    @Kernel
    static void elseBindsToTheNearestIf(@GlobalId int i, int[] x, int[] y, int[] out) {
        if (x[i] > 0)
            if (y[i] > 0) out[i] = 1;
            else out[i] = 2;
        else if (y[i] < -10) out[i] = 3;
        else if (y[i] < 0)
            ;
        else out[i] = 4;
    }

    @Kernel
    static void earlyReturns(@GlobalId int i, int[] x, int[] out) {
        if (x[i] < -10) return;
        out[i] = 1;
        for (int k = 0; k < 20; k++) {
            for (int m = 0; m < k; m++) {
                if (k * m == x[i] + 11) return;
                out[i]++;
            }
        }
        out[i] = -out[i];
    }

    @Kernel
    static void continueRunsTheUpdate(@GlobalId int i, int[] n, int[] out) {
        int sum = 0;
        for (int k = 0, down = 50; k < n[i]; k++, down -= 2) {
            if (k % 3 == 0) continue;
            if (down < k) break;
            sum += k * down;
        }
        out[i] = sum;
    }

    @Kernel
    static void continueInDoWhileTestsTheCondition(@GlobalId int i, int[] n, int[] out) {
        int k = 0;
        int sum = 0;
        do {
            if (++k % 2 == 0) continue;
            sum += k;
        } while (k < n[i]);
        do {
            sum *= 3;
            if (sum % 2 == 0) continue;
            if (sum % 5 == 0) break;
            sum++;
        } while (false);
        out[i] = sum * 100 + k;
    }

    @Kernel
    static void labelledBreakAndContinue(@GlobalId int i, int[] n, int[] x, int[] out) {
        int trace = 0;
        rows:
        for (int row = 0; row < 5; row++) {
            columns:
            for (int column = 0; column < n[i] % 7; column++) {
                int depth = 0;
                while (true) {
                    trace = trace * 31 + row * 9 + column * 3 + depth;
                    if (row + column + depth == x[i]) break rows;
                    if (row * column == 6) continue rows;
                    if (depth > column) continue columns;
                    if (row - depth == 3) break columns;
                    if (++depth == 3) break;
                }
                trace ^= 1;
            }
            trace += 7;
        }
        out[i] = trace;
    }

    @Kernel
    static void labelledBlocks(@GlobalId int i, int[] x, int[] out) {
        int trace = 0;
        for (int k = 0; k < 4; k++) {
            outer:
            {
                inner:
                if (x[i] > k) {
                    if (x[i] % 2 == 0) break inner;
                    if (x[i] % 3 == 0) break outer;
                    if (x[i] % 5 == 0) continue;
                    if (x[i] % 7 == 0) break;
                    trace += 1;
                }
                trace = trace * 3 + 1;
            }
            trace *= 2;
        }
        out[i] = trace;
    }

    @Kernel
    static void labelsAreReusedAndStacked(@GlobalId int i, int[] n, int[] out) {
        int again = 0;
        again:
        do {
            for (int k = 0; ; k++) {
                if (++again % 4 == k) continue again;
                if (k == 2) break;
            }
            again += 2;
        } while (again < n[i]);
        first:
        again:
        while (again < 90) {
            for (int k = 0; k < 3; k++) {
                again += 5;
                if (again % 11 == 0) break first;
                if (again % 3 == 0) continue again;
            }
        }
        out[i] = again;
    }

    @Kernel
    static void jumpFlagsAreClearedForTheNextPass(@GlobalId int i, int[] n, int[] out) {
        int sum = 0;
        for (int pass = 0; pass < n[i]; pass++) {
            search:
            for (int p = 0; p < n[i] % 5; p++) {
                for (int q = 0; q < n[i] % 4; q++) {
                    if (pass % 3 == 0 && q == 1) break search;
                    sum += q + 1;
                }
                sum += 100;
            }
        }
        out[i] = sum;
    }

    @Kernel
    static void variablesStartAfreshInEachPass(@GlobalId int i, int[] n, int[] out) {
        int sum = 0;
        for (int k = 0; k < n[i]; k++) {
            int count = 0;
            int late;
            int[] cells = new int[3];
            count++;
            cells[k % 3] += k;
            if (k % 2 == 0) late = 1;
            else late = count + 1;
            sum += count + late + cells[0] + 2 * cells[1] + 3 * cells[2];
        }
        out[i] = sum;
    }

    @Kernel
    static void siblingScopesReuseAName(@GlobalId int i, int[] x, float[] out) {
        {
            int v = x[i] / 2;
            out[i] = v;
        }
        {
            float v = x[i] / 2f;
            out[i] += v;
        }
        for (int v = 0; v < 2; v++) out[i] += v;
        int[] v = {3};
        out[i] *= v[0];
    }

    @Kernel
    static void constantsAssignedOnOnePathOnly(@GlobalId int i, int[] x, int[] n, int[] out) {
        int p = 1;
        int q = 2;
        int r = 3;
        if (x[i] > 0) p = 5;
        for (int k = 0; k < n[i]; k++) {
            out[i] += q;
            q = 7;
            if (k == x[i]) break;
            r = 9;
        }
        out[i] += p * 10000 + q * 1000 + r * 100;
    }

    @Kernel
    static void parametersCanBeAssigned(@GlobalId int i, @GridSize int size, int n, int[] out) {
        int own = i;
        n += i;
        i = size - 1 - i;
        size = 3;
        while (n > 10) n -= size;
        out[i] = n * 1000 + own;
    }

    @Kernel
    static void collatz(@GlobalId int i, int[] out) {
        int steps = 0;
        for (int v = i + 1; v != 1; steps++) v = v % 2 == 0 ? v / 2 : 3 * v + 1;
        out[i] = steps;
    }
}
