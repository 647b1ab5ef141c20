package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.GridSize;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Loops that an unroller could miscount. The sums depend on the order of the passes. */
class UnrollingTest extends KernelTable {
    @Kernel
    static void uniformTripCounts(@GlobalId int i, int n, int[] x, int[] out) {
        int hash = i;
        for (int k = 0; k < n; k++) hash = hash * 31 + x[k];
        out[i] = hash;
    }

    @Kernel
    static void varyingTripCountsInEveryForm(@GlobalId int i, int[] n, int[] x, int[] out) {
        int o = i * SLOTS;
        int count = n[i];
        int from = x[i];
        for (int k = 0; k < count; k++) out[o] = out[o] * 31 + k;
        for (int k = 0; k <= count; k++) out[o + 1] = out[o + 1] * 31 + k;
        for (int k = count; k > 0; k--) out[o + 2] = out[o + 2] * 31 + k;
        for (int k = count; k >= from; k--) out[o + 3] = out[o + 3] * 31 + k;
        for (int k = from; k < count; k += 3) out[o + 4] = out[o + 4] * 31 + k;
        for (int k = from; count >= k; k = k + 2) out[o + 5] = out[o + 5] * 31 + k;
        for (int k = 0; k != count; ++k) out[o + 6] = out[o + 6] * 31 + k;
        for (int k = count; k > from; k -= 4) out[o + 7] = out[o + 7] * 31 + k;
        for (int k = 1; k < count; k *= 2) out[o + 8] = out[o + 8] * 31 + k;
        for (int k = from; k < 40; k += count + 1) out[o + 9] = out[o + 9] * 31 + k;
    }

    @Kernel
    static void constantTripCounts(@GlobalId int i, int[] out) {
        int hash = i;
        for (int k = 0; k < 0; k++) hash = hash * 31 + k;
        for (int k = 0; k < 1; k++) hash = hash * 31 + k;
        for (int k = 0; k < 7; k++) hash = hash * 31 + k;
        for (int k = 0; k < 8; k++) hash = hash * 31 + k;
        for (int k = 0; k <= 8; k++) hash = hash * 31 + k;
        for (int k = 15; k > 0; k--) hash = hash * 31 + k;
        for (int k = -8; k < 8; k++) hash = hash * 31 + k;
        for (int k = 0; k < 50; k += 3) hash = hash * 31 + k;
        for (int k = 128; k > 0; k >>= 1) hash = hash * 31 + k;
        for (int k = 1; k != 0; k <<= 1) hash = hash * 31 + k;
        for (int k = 0; k < 1003; k++) hash = hash * 31 + k;
        out[i] = hash;
    }

    @Kernel
    static void boundsNearTheLargestInt(@GlobalId int i, int[] n, int[] x, int[] out) {
        int end = Integer.MAX_VALUE - (x[i] & 7);
        int hash = 0;
        for (int k = end - n[i]; k < end; k++) hash = hash * 31 + k;
        for (int k = end - n[i]; k <= end - 1; k++) hash = hash * 31 + k;
        for (int k = Integer.MAX_VALUE - 11; k < Integer.MAX_VALUE; k++) hash = hash * 31 + k;
        for (int k = end; k > end - n[i]; k--) hash = hash * 31 + k;
        out[i] = hash;
    }

    @Kernel
    static void boundsNearTheSmallestInt(@GlobalId int i, int[] n, int[] x, int[] out) {
        int end = Integer.MIN_VALUE + (x[i] & 7);
        int hash = 0;
        for (int k = end + n[i]; k > end; k--) hash = hash * 31 + k;
        for (int k = end; k < end + n[i]; k++) hash = hash * 31 + k;
        for (int k = 0; k < end; k++) hash++;
        out[i] = hash;
    }

    @Kernel
    static void spansWiderThanAnInt(@GlobalId int i, int[] a, int[] b, int[] out) {
        int from = a[i];
        int to = Math.min(b[i], Integer.MAX_VALUE - (1 << 27));
        int hash = 0;
        for (int k = from; k < to; k += 1 << 27) hash = hash * 31 + k;
        int steps = 0;
        for (int k = from; k < to; k++) {
            if (++steps == 20) break;
        }
        out[i] = hash + steps;
    }

    @Kernel
    static void countersThatWrap(@GlobalId int i, int[] n, int[] out) {
        int hash = 0;
        for (int k = Integer.MAX_VALUE - n[i]; k > 0; k++) hash = hash * 31 + k;
        for (int k = n[i]; k >= 0; k += 1 << 28) hash = hash * 31 + k;
        int steps = 0;
        for (int k = Integer.MAX_VALUE - n[i]; k <= Integer.MAX_VALUE; k++) {
            hash = hash * 31 + k;
            if (++steps == 30) break;
        }
        for (int k = Integer.MAX_VALUE - n[i]; k < Integer.MAX_VALUE; k += 3) {
            hash = hash * 31 + k;
            if (++steps == 60) break;
        }
        out[i] = hash;
    }

    @Kernel
    static void bodyChangesTheCounter(@GlobalId int i, int[] n, int[] out) {
        int hash = 0;
        for (int k = 0; k < n[i]; k++) {
            if ((k + i) % 5 == 0) k += 3;
            hash = hash * 31 + k;
        }
        for (int k = 0; k < 12; k++) {
            if (k == i % 12) k++;
            hash = hash * 31 + k;
        }
        out[i] = hash;
    }

    @Kernel
    static void bodyChangesTheBoundOrStep(@GlobalId int i, int[] n, int[] out) {
        int hash = 0;
        int end = n[i];
        for (int k = 0; k < end; k++) hash = hash * 31 + end--;
        for (int k = 0; k < n[i]; k++) hash = hash * 31 + n[i]--;
        int step = 1;
        for (int k = 0; k < 30; k += step) hash = hash * 31 + step++;
        out[i] = hash;
    }

    @Kernel
    static void counterIsSeenAfterTheLoop(@GlobalId int i, int[] n, int[] x, int[] out) {
        int k;
        for (k = 0; k < n[i]; k += 3) {}
        out[3 * i] = k;
        for (k = 0; k < n[i]; k++) {
            if (k == x[i]) break;
        }
        out[3 * i + 1] = k;
        for (k = 0; k < 10; k++) {
            if (k == x[i]) break;
        }
        out[3 * i + 2] = k;
    }

    @Kernel
    static void jumpsInEachCopyOfTheBody(@GlobalId int i, int n, int[] out) {
        int hash = 0;
        for (int k = 0; k < n; k++) {
            if (k == i % 9) continue;
            if (k == i % 43) break;
            hash = hash * 31 + k;
        }
        for (int k = 0; k < 16; k++) {
            if (k == n) continue;
            if (k == i % 19) break;
            hash = hash * 31 + k;
        }
        out[i] = hash;
    }

    @Kernel
    static void openLoopsStopAtEveryCopy(@GlobalId int i, int[] n, int[] out) {
        int v = 1;
        int steps = 0;
        while (steps < n[i] && v != 0) {
            v = v * 5 + 1;
            steps++;
        }
        do v += steps--;
        while (steps > 3);
        out[i] = v * 64 + steps;
    }

    @Kernel
    static void nestedAndTriangular(@GlobalId int i, int[] n, int[] out) {
        int hash = i;
        for (int p = 0; p < 6; p++) {
            for (int q = p; q < 6; q++) {
                for (int r = q; r < n[i] % 11; r++) hash = hash * 31 + p * q - r;
            }
        }
        out[i] = hash;
    }

    @Kernel
    static void nestsPastTheSizeBudget(@GlobalId int i, int[] out) {
        if (i % 200 != 0) return;
        int hash = i;
        for (int p = 0; p < 16; p++) {
            for (int q = 0; q < 16; q++) {
                for (int r = 0; r < 16; r++) {
                    for (int s = 0; s < 16; s++) hash = hash * 31 + (p ^ q) - r * s;
                }
            }
        }
        out[i] = hash;
    }

    @Kernel
    static void morePassesThanOldDriversAllow(@GlobalId int i, int[] n, int[] out) {
        if (i != 40) return;
        int hash = 0;
        for (int k = 0; k < n[i] * 40_000; k++) hash = hash * 31 + k;
        out[i] = hash;
    }

    @Kernel
    static void longCounters(@GlobalId int i, int[] n, long[] out) {
        long hash = 0;
        for (long k = Long.MAX_VALUE - n[i]; k < Long.MAX_VALUE; k++) hash = hash * 31 + k;
        for (long k = 0x7FFFFFF0L; k < 0x7FFFFFF0L + n[i]; k++) hash = hash * 31 + k;
        long end = n[i];
        for (int k = 0; k < end; k++) hash = hash * 31 + k;
        out[i] = hash;
    }

    @Kernel
    static void eachPassReadsTheLastOnesStore(@GlobalId int i, int[] n, int[] out) {
        int o = i * SLOTS;
        for (int k = 1; k < Math.min(n[i], SLOTS); k++) out[o + k] += out[o + k - 1] + out[o];
        for (int k = 0; k < n[i]; k++) out[o + k % 3] += out[o];
    }

    @Kernel
    static void gridStride(@GlobalId int i, @GridSize int size, int[] out) {
        for (int k = i; k < out.length - 5; k += size) out[k] += k;
    }
}
