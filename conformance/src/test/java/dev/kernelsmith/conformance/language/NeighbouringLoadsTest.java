package dev.kernelsmith.conformance.language;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Loads that the optimiser merges into vectors, or starts early. */
class NeighbouringLoadsTest extends KernelTable {
    @Kernel
    static void countersFromEveryResidue(@GlobalId int i, int[] n, int[] x, long[] y, long[] out) {
        int count = n[i];
        long sum = 0;
        for (int k = 0; k < count; k++) sum = sum * 3 + x[k] + y[k];
        for (int k = 1; k < count; k++) sum = sum * 5 + x[k + 2] - y[k];
        for (int k = 43; k > count; k--) sum = sum * 7 + x[k] + y[k - 1];
        out[i] = sum;
    }

    @Kernel
    static void aCounterThatIsUsedAfterItsStep(@GlobalId int i, int n, int[] x, int[] out) {
        int at = 2;
        int sum = 0;
        for (int k = 0; k < n; k++) {
            sum = sum * 3 + x[k] * x[at++];
            if (sum % 7 == 0) break;
        }
        out[i] = sum + x[at];
    }

    @Kernel
    static void theElementAtWhichASearchStopped(@GlobalId int i, int[] n, int[] x, int[] out) {
        int at = n[i];
        while (x[at] < 5 && at < 60) at++;
        int found = at;
        out[3 * i] = x[found];
        while (true) {
            int seen = x[at];
            at += 2;
            if (seen > x[at] || at > 100) break;
            out[3 * i + 1] += x[at - 2];
        }
        at--;
        out[3 * i + 2] = x[at] * 100 + x[at + 1] + x[found];
    }

    @Kernel
    static void pairsOfLongs(@GlobalId int i, long[] a, long[] out) {
        int pair = i / 2 * 2 % 960;
        out[4 * i + 1] = a[pair] - a[pair + 1];
        out[4 * i] = a[pair] + a[pair + 1];
        out[4 * i + 2] = out[4 * i] ^ a[i];
        if (a[i] > 0) out[4 * i + 3] = 1;
    }

    @Kernel
    static void aLoadAfterAStoreThatMayChangeIt(@GlobalId int i, int[] n, int[] x, int[] out) {
        int o = 4 * i;
        if (x[i] > 0) out[o + (n[i] & 3)] = x[i];
        int at = n[i];
        out[o] = out[o + 1] + x[at];
        at = x[at] + 20;
        out[o + 2] += out[o] + x[at];
    }
}
