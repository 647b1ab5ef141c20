package dev.kernelsmith.conformance.faults;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Only an access that Java would make can fault. */
class NoFalseFaultsTest extends KernelTable {
    @Kernel
    static void guardedByShortCircuits(@GlobalId int i, int[] x, int[] out) {
        if (i + 1 < x.length && x[i + 1] > 0) out[i] += 1;
        if (i == 0 || x[i - 1] > 0) out[i] += 2;
        if (x[i] != 0 && 100 / x[i] > 7) out[i] += 4;
    }

    @Kernel
    static void guardedByConditionals(@GlobalId int i, int[] x, int[] out) {
        out[i] = (i > 0 ? x[i - 1] : 0) + (x[i] == 0 ? 0 : 100 % x[i]);
    }

    @Kernel
    static void loopThatNeverRuns(@GlobalId int i, int[] x, int[] n, int[] out) {
        int count = Math.min(n[i], 0);
        for (int k = 0; k < count; k++) out[i] += x[-5] + x[k + 5000] + 1 / count;
        out[i]++;
    }

    @Kernel
    static void loopThatBreaksBeforeTheEnd(@GlobalId int i, int[] x, int[] out) {
        for (int k = i; k < i + 30; k++) {
            if (k == x.length) break;
            out[i] += x[k];
        }
    }

    @Kernel
    static void loopThatSkipsTheEdges(@GlobalId int i, int n, int[] x, int[] out) {
        int sum = 0;
        for (int k = -n; k <= n; k++) {
            if (i + k < 0) continue;
            sum += x[i + k];
        }
        out[i] = sum;
    }

    @Kernel
    static void loopThatEndsAtTheLastElement(@GlobalId int i, int n, int[] x, int[] out) {
        int sum = 0;
        for (int k = x.length - n; k < x.length; k++) sum += x[k];
        for (int k = n - 1; k >= 0; k--) sum += x[k];
        out[i] = sum;
    }

    @Kernel
    static void badConstantsInBranchesNeverTaken(@GlobalId int i, int[] x, int[] out) {
        int[] cells = {1, 2, 3};
        int zero = 0;
        if (x[i] > 1000) out[-1] = cells[3] + cells[-1] + i / zero + 1 % zero;
        for (int k = 0; k < 5; k++) {
            if (k < i % 4) out[i] += cells[k];
        }
    }

    @Kernel
    static void indexThatWrapsBackIntoTheArray(@GlobalId int i, int[] x, int[] out) {
        int far = i + Integer.MIN_VALUE;
        out[i] = x[far + Integer.MIN_VALUE] + x[far * 2 / 2];
    }

    @Kernel
    static void floatDivisionByZero(@GlobalId int i, float[] x, boolean[] out) {
        out[i] = Float.isFinite((i + 1) / x[i]);
    }

    @Kernel(boundsChecks = false)
    static void withoutChecks(@GlobalId int i, int[] x, int[] n, int[] out) {
        int[] cells = new int[4];
        for (int k = 0; k < n[i]; k++) cells[k & 3] += x[k] % (k + 1);
        out[i] = cells[i & 3];
    }
}
