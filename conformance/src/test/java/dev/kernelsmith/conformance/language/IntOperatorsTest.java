package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Operators on ints, at every pair of edge values. */
class IntOperatorsTest extends KernelTable {
    @Kernel
    static void arithmeticWraps(@GlobalId int i, int[] a, int[] b, int[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] + b[i];
        out[o++] = a[i] - b[i];
        out[o++] = a[i] * b[i];
        out[o++] = -a[i];
        out[o++] = +a[i];
        out[o++] = - -a[i] - -b[i];
        out[o] = ~a[i];
    }

    @Kernel
    static void divisionTruncatesAndRemainderKeepsTheSign(@GlobalId int i, int[] a, int[] b, int[] out) {
        if (b[i] != 0) {
            out[2 * i] = a[i] / b[i];
            out[2 * i + 1] = a[i] % b[i];
        }
    }

    @Kernel
    static void divisionByConstants(@GlobalId int i, int[] a, int[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] / 1;
        out[o++] = a[i] / -1;
        out[o++] = a[i] % -1;
        out[o++] = a[i] / 2;
        out[o++] = a[i] % 2;
        out[o++] = a[i] / 8;
        out[o++] = a[i] % -8;
        out[o++] = a[i] / 7;
        out[o++] = a[i] % 768;
        out[o++] = a[i] / Integer.MIN_VALUE;
        out[o++] = a[i] % Integer.MIN_VALUE;
        out[o++] = a[i] % Integer.MAX_VALUE;
        out[o] = Integer.MIN_VALUE / (a[i] | 1);
    }

    @Kernel
    static void divisionOfAnIdThatWrapped(@GlobalId int i, int[] out) {
        int o = i * SLOTS;
        out[o++] = (i - 500) % 7;
        out[o++] = (i - 500) / 4;
        out[o++] = i * 0x1234567 % 16;
        out[o++] = (i + Integer.MAX_VALUE) / 2;
        out[o++] = (i << 23) % 5;
        out[o] = Math.abs(i << 31) % 3;
    }

    @Kernel
    static void shiftCountsAreMasked(@GlobalId int i, int[] a, int[] b, int[] out) {
        out[3 * i] = a[i] << b[i];
        out[3 * i + 1] = a[i] >> b[i];
        out[3 * i + 2] = a[i] >>> b[i];
    }

    @Kernel
    static void constantShiftCountsAreMasked(@GlobalId int i, int[] a, int[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] << 32;
        out[o++] = a[i] << 33;
        out[o++] = a[i] >> -1;
        out[o++] = a[i] >>> 32;
        out[o++] = a[i] >>> 31;
        out[o++] = a[i] << 40L;
        out[o++] = a[i] << 16 << 16;
        out[o++] = a[i] >>> 1 >> 1;
        out[o++] = (a[i] >>> 0) / 2;
        out[o++] = 1 << a[i];
        out[o] = -1 >>> a[i];
    }

    @Kernel
    static void precedenceIsJavas(@GlobalId int i, int[] a, int[] b, int[] c, int[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] | b[i] ^ c[i] & a[i];
        out[o++] = a[i] + b[i] << c[i] - 1;
        out[o++] = a[i] & b[i] >> 3 | c[i];
        out[o++] = a[i] - (b[i] - c[i]);
        out[o++] = a[i] - b[i] - c[i];
        out[o++] = a[i] * (b[i] / (c[i] | 1));
        out[o++] = a[i] * b[i] % (c[i] | 1);
        out[o++] = a[i] < b[i] == b[i] > c[i] ? 1 : 0;
        out[o] = a[i] < b[i] >> 1 ? ~-c[i] : - ~c[i];
    }

    @Kernel
    static void comparisonsAreSigned(@GlobalId int i, int[] a, int[] b, boolean[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] < b[i];
        out[o++] = a[i] <= b[i];
        out[o++] = a[i] > b[i];
        out[o++] = a[i] >= b[i];
        out[o++] = a[i] == b[i];
        out[o++] = a[i] != b[i];
        out[o++] = a[i] + 1 > a[i];
        out[o++] = a[i] - b[i] < 0;
        out[o++] = -a[i] < 0;
        out[o++] = a[i] * 2 / 2 == a[i];
        out[o++] = a[i] >>> 1 >= 0;
        out[o] = Math.abs(a[i]) >= 0;
    }

    @Kernel
    static void compoundAssignments(@GlobalId int i, int[] a, int[] b, int[] out) {
        int o = i * SLOTS;
        int v = a[i];
        out[o++] += v += b[i];
        out[o++] -= v *= b[i];
        out[o++] *= v -= 7;
        out[o++] ^= v /= b[i] | 1;
        out[o++] |= v ^= a[i];
        out[o++] &= v <<= b[i];
        out[o++] <<= v |= 5;
        out[o++] >>= v >>>= 3;
        out[o++] >>>= v %= 11;
        out[o++] /= v | 1;
        out[o] %= (v &= -3) | 1;
    }

    @Kernel
    static void constantsThatTheShaderCompilerRejects(@GlobalId int i, int[] out) {
        int o = i * SLOTS;
        int max = 2147483647;
        out[o++] = 1 << 31;
        out[o++] = 2147483647 + 1;
        out[o++] = -2147483648;
        out[o++] = 0xFFFFFFFF;
        out[o++] = -2147483648 / -1;
        out[o++] = Math.abs(Integer.MIN_VALUE);
        out[o++] = max + max;
        out[o++] = max * max >>> 1;
        out[o++] = (int) 0x1_8000_0001L;
        out[o++] = i - -2147483648;
        out[o] = -(max + 1);
    }

    @Kernel
    static void literalsInEveryRadix(@GlobalId int i, int[] out) {
        int o = i * SLOTS;
        out[o++] = 017;
        out[o++] = 037777777777;
        out[o++] = 0b1000_0000_0000_0000_0000_0000_0000_0001;
        out[o++] = 0XcafeBABE;
        out[o++] = 1_000__000;
        out[o++] = 'A' + '\n' + '\\' + '\'' + '\177' + '\s';
        out[o] = '\uffff';
    }

    @Kernel
    static void identitiesKeepTheirSideEffects(@GlobalId int i, int[] a, int[] out) {
        int o = i * SLOTS;
        int v = a[i];
        out[o++] = v++ * 0;
        out[o++] = 0 & v++;
        out[o++] = v++ - v++;
        out[o++] = v++ ^ v++;
        out[o++] = v++ % 1;
        out[o++] = 0 - v;
        out[o++] = -1 | v--;
        out[o] = v;
    }

    @Kernel
    static void booleanOperators(@GlobalId int i, boolean[] a, boolean[] b, boolean[] out) {
        int o = i * SLOTS;
        boolean v = a[i];
        out[o++] = a[i] & b[i];
        out[o++] = a[i] | b[i];
        out[o++] = a[i] ^ b[i];
        out[o++] = a[i] == b[i];
        out[o++] = a[i] != b[i];
        out[o++] = !a[i] || b[i] && a[i] ^ true;
        out[o++] ^= v ^= b[i];
        out[o++] &= v |= !b[i];
        out[o] |= v &= a[i];
    }

    @Kernel
    static void oneLongExpression(@GlobalId int i, int[] a, int[] b, int[] out) {
        int p = a[i];
        int q = b[i];
        out[i] = p * 3
                + q * 5
                - (p ^ q)
                + (p | 7) * (q & 9)
                - (p >> 2)
                + (q << 3)
                - (p >>> 5) * (q >>> 7)
                + ~p * -q
                + (p < q ? p : q)
                - (p > 0 ? q > 0 ? 1 : 2 : q > 0 ? 3 : 4)
                + p / (q | 1)
                - q % (p | 1);
    }
}
