package dev.kernelsmith.conformance.language;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** The shapes whose branches the optimiser splits, or turns into selections. */
class StraightenedCodeTest extends KernelTable {
    static byte letter(int value) {
        if (value < 26) return (byte) ('A' + value);
        if (value < 52) {
            if ((value & 1) == 0) return (byte) (value * 5);
            value -= 26;
        }
        return (byte) (value == 62 ? '+' : value + 100);
    }

    @Kernel
    static void earlyReturns(@GlobalId int i, int[] a, int[] b, int[] out) {
        out[i] = letter(a[i] & 63) * 1000 + letter(b[i]);
    }

    @Kernel
    static void armsThatSwap(@GlobalId int i, long[] a, long[] b, long[] out) {
        long x = a[i];
        long y = b[i];
        if (x < y) {
            long old = x;
            x = y;
            y = old;
        } else if (x == y) y = 7;
        else x = y;
        out[i] = 31 * x + y;
    }

    @Kernel(exactFloats = true)
    static void armsWithFloats(@GlobalId int i, float[] a, float[] b, float[] out) {
        float x = a[i];
        float y = b[i];
        float result;
        if (x < y) result = x;
        else if (x >= y) result = -0f;
        else result = 1;
        out[i] = result;
    }

    @Kernel
    static void conditionsInHalves(@GlobalId int i, int[] a, int[] b, int[] out) {
        int j = i;
        while (j < a.length && j < i + 9 && (a[j] < b[i] || b[j] > 0)) j++;
        int k = 0;
        while (k < 5 && (k < 2 || a[k] != b[i])) k++;
        if (i == 0 || a[i - 1] < 0 || b[i - 1] < 0) return;
        if (j > i && a[j - 1] > 0 && b[j - 1] > 0) k += 100;
        if (k < 3 || b[k] > 1) k += 1000;
        else k -= 7;
        out[i] = (j - i) * 10_000 + k;
    }

    @Kernel
    static void remaindersInTests(@GlobalId int i, int[] a, long[] b, int[] out) {
        int x = a[i];
        long y = b[i];
        out[i] = (x % 2 == 0 ? 1 : 0)
                | (x % 2 == 1 ? 2 : 0)
                | (x % 8 != 7 ? 4 : 0)
                | (x % 2 == -1 ? 8 : 0)
                | (x % 4 == 4 ? 16 : 0)
                | (y % 2 != 0 ? 32 : 0)
                | (y % 4 == 3 ? 64 : 0)
                | (y % (1L << 40) == 0 ? 128 : 0);
    }

    @Kernel
    static void bordersOfAnyLength(@GlobalId int i, int[] a, int[] b, int[] n, int[] out) {
        int from = a[i];
        int length = b[i];
        int sum = 0;
        for (int k = 0; k < n[i]; k++) {
            if (from + k >= 0 && from + k < length && n[i] >= 0 && n[i] <= length) sum += k;
            sum *= 3;
        }
        for (int k = 0; k < n[i]; k++) {
            sum += k;
            if (from - k < 0 || from - k > length) continue;
            sum *= 5;
        }
        out[i] = sum;
    }

    @Kernel
    static void slidingWindow(@GlobalId int i, int[] a, int[] n, int[] out) {
        int sum = 0;
        for (int k = -n[i]; k <= n[i]; k++) {
            if (i + k >= 0 && i + k < a.length) sum = 31 * sum + a[i + k];
        }
        out[i] = sum;
    }

    @Kernel
    static void storesWithBranchesBetween(@GlobalId int i, int[] a, int[] b, int[] out) {
        int value = a[i];
        out[3 * i] = value;
        if (b[i] != 0) value /= b[i];
        out[3 * i + 1] = value++;
        if (value > 5) value = a[value % 7];
        out[3 * i + 2] = value;
        if (value < 0) return;
        out[3 * i] += b[value % 5];
    }

    @Kernel
    static void shortSort(@GlobalId int i, int[] a, int[] b, int[] out) {
        int[] w = {a[i], b[i], 0, a[i] ^ b[i], -b[i], a[i] + 1};
        for (int k = 1; k < w.length; k++) {
            int value = w[k];
            int j = k;
            for (; j > 0 && w[j - 1] > value; j--) w[j] = w[j - 1];
            w[j] = value;
        }
        out[i] = w[i % w.length] - 3 * w[w[0] & 3];
    }
}
