package dev.kernelsmith.conformance.language;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Every spelling of -1, 0 or 1. NVIDIA's shader compiler has failed on code in which it recognised one. */
class ThreeWayComparisonsTest extends KernelTable {
    static int byIfs(int p, int q) {
        if (p < q) return -1;
        if (p > q) return 1;
        return 0;
    }

    static int byIfs(long p, long q) {
        if (p == q) return 0;
        if (p < q) return -1;
        return 1;
    }

    static int spellings(int p, int q) {
        int code = p < q ? -1 : p == q ? 0 : 1;
        code = code * 5 + (q > p ? 1 : q < p ? -1 : 0);
        code = code * 5 + (p == q ? 0 : p >= q ? 1 : -1);
        code = code * 5 + ((p > q ? 1 : 0) - (p < q ? 1 : 0));
        code = code * 5 + (p < q ? -1 : p != q ? 1 : 0);
        code = code * 5 + (p > 5 ? 1 : p < 5 ? -1 : 0);
        code = code * 5 + (p < 6 ? p == 5 ? 0 : -1 : 1);
        code = code * 5 + (p >> 31 | (p != 0 ? 1 : 0));
        code = code * 5 + Math.max(-1, Math.min(1, p));
        return code * 5 + byIfs(p, q);
    }

    static long spellings(long p, long q) {
        long code = p < q ? -1 : p == q ? 0 : 1;
        code = code * 5 + (q > p ? 1L : q < p ? -1L : 0L);
        code = code * 5 + (p == q ? 0 : p >= q ? 1 : -1);
        code = code * 5 + ((p > q ? 1 : 0) - (p < q ? 1 : 0));
        code = code * 5 + (p < q ? -1 : p != q ? 1 : 0);
        code = code * 5 + (p > 0 ? 1 : p < 0 ? -1 : 0);
        code = code * 5 + (p >> 63 | -p >>> 63);
        return code * 5 + byIfs(p, q);
    }

    @Kernel
    static void signedInts(@GlobalId int i, int[] a, int[] b, int[] out) {
        out[i] = spellings(a[i], b[i]);
    }

    @Kernel
    static void unsignedInts(@GlobalId int i, int[] a, int[] b, int[] out) {
        out[2 * i] = spellings(a[i] ^ Integer.MIN_VALUE, b[i] ^ Integer.MIN_VALUE);
        out[2 * i + 1] = spellings(a[i] + Integer.MIN_VALUE, (char) b[i]);
    }

    @Kernel
    static void signedLongs(@GlobalId int i, long[] a, long[] b, long[] out) {
        out[i] = spellings(a[i], b[i]);
    }

    @Kernel
    static void unsignedLongs(@GlobalId int i, long[] a, long[] b, long[] out) {
        out[i] = spellings(a[i] ^ Long.MIN_VALUE, b[i] ^ Long.MIN_VALUE);
    }

    @Kernel
    static void elementsLoadedTwice(@GlobalId int i, long[] a, long[] b, byte[] c, int[] out) {
        out[2 * i] = a[i] < b[i] ? -1 : a[i] > b[i] ? 1 : 0;
        out[2 * i + 1] = c[i] < (byte) a[i] ? -1 : c[i] == (byte) a[i] ? 0 : 1;
    }

    @Kernel
    static void switchedOn(@GlobalId int i, long[] a, long[] b, int[] out) {
        switch (Long.compareUnsigned(a[i], b[i])) {
            case -1 -> out[i] += 10;
            case 0 -> out[i] *= 3;
            default -> out[i]--;
        }
        out[i] += switch (byIfs((int) a[i], (int) b[i])) {
            case -1 -> 700;
            case 1 -> -900;
            default -> i;
        };
    }
}
