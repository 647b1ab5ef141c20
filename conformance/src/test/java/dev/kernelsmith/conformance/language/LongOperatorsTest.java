package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.AlsoEmulated;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Operators on longs, at every pair of edge values. */
@AlsoEmulated
class LongOperatorsTest extends KernelTable {
    @Kernel
    static void arithmeticWraps(@GlobalId int i, long[] a, long[] b, long[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] + b[i];
        out[o++] = a[i] - b[i];
        out[o++] = a[i] * b[i];
        out[o++] = -a[i];
        out[o++] = ~a[i] & b[i] | a[i] ^ b[i] >> 1;
        out[o++]++;
        out[o++] -= a[i];
        if (b[i] != 0) {
            out[o++] = a[i] / b[i];
            out[o] = a[i] % b[i];
        }
    }

    @Kernel
    static void divisionByConstants(@GlobalId int i, long[] a, long[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] / -1;
        out[o++] = a[i] % -1;
        out[o++] = a[i] / 4;
        out[o++] = a[i] % 3;
        out[o++] = a[i] % (1L << 32);
        out[o++] = a[i] / 1_000_000_007L;
        out[o] = a[i] / Long.MIN_VALUE;
    }

    @Kernel
    static void shiftCountsAreMaskedByTheLeftType(@GlobalId int i, long[] a, long[] b, long[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] << b[i];
        out[o++] = a[i] >> b[i];
        out[o++] = a[i] >>> b[i];
        out[o++] = a[i] << (int) b[i];
        out[o++] = (int) a[i] << b[i];
        out[o++] = (int) a[i] >>> b[i];
        out[o++] = a[i] << 64;
        out[o++] = a[i] >>> 32;
        out[o++] = a[i] >> -1;
        out[o++] = 1 << b[i];
        out[o] = 1L << b[i];
    }

    @Kernel
    static void comparisons(@GlobalId int i, long[] a, long[] b, int[] c, boolean[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] < b[i];
        out[o++] = a[i] >= b[i];
        out[o++] = a[i] == b[i];
        out[o++] = a[i] != c[i];
        out[o++] = c[i] > b[i];
        out[o] = (int) a[i] == a[i];
    }

    @Kernel
    static void intsWidenAfterTheyWrap(@GlobalId int i, int[] a, int[] b, long[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] * b[i];
        out[o++] = (long) a[i] * b[i];
        out[o++] = a[i] + b[i] + 1L;
        out[o++] = 1L + a[i] + b[i];
        out[o++] = a[i] & 0xFFFFFFFF;
        out[o++] = a[i] & 0xFFFFFFFFL;
        out[o++] = a[i] >>> 1;
        out[o] = -a[i];
    }

    @Kernel
    static void constantsThatTheShaderCompilerRejects(@GlobalId int i, long[] out) {
        int o = i * SLOTS;
        long max = Long.MAX_VALUE;
        out[o++] = -9223372036854775808L;
        out[o++] = 0xFFFFFFFFFFFFFFFFL;
        out[o++] = 1L << 63;
        out[o++] = max + 1;
        out[o++] = (int) max;
        out[o++] = (max + 1) / -1;
        out[o++] = 01777777777777777777777L;
        out[o] = i + Long.MIN_VALUE;
    }

    @Kernel
    static void splitMix(@GlobalId int i, long a, long[] out) {
        long z = a + i * 0x9E3779B97F4A7C15L;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        out[i] = z ^ (z >>> 31);
    }
}
