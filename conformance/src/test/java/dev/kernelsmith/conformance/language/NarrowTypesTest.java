package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Bytes, shorts, chars and booleans, which the device computes as ints and packs into words. */
class NarrowTypesTest extends KernelTable {
    @Kernel
    static void loadsExtendAsJavaDoes(@GlobalId int i, byte[] a, short[] b, char[] c, int[] out) {
        int o = i * SLOTS;
        out[o++] = a[i];
        out[o++] = b[i];
        out[o++] = c[i];
        out[o++] = a[i] & 0xFF;
        out[o++] = a[i] >>> 4;
        out[o++] = -c[i];
        out[o++] = ~b[i];
        out[o++] = a[i] * b[i] + c[i];
        out[o++] = (char) a[i];
        out[o++] = (short) c[i];
        out[o] = (byte) b[i];
    }

    @Kernel
    static void neighboursInOneWordAreAllKept(@GlobalId int i, int[] a, byte[] p, short[] q, char[] r, boolean[] s) {
        p[i] = (byte) a[i];
        q[i] = (short) a[i];
        r[i] = (char) a[i];
        s[i] = a[i] > 2;
    }

    @Kernel
    static void unwrittenNeighboursKeepTheirValues(@GlobalId int i, byte[] p, short[] q, boolean[] s) {
        if (i % 3 == 1) {
            p[i] = -1;
            q[i] = -1;
            s[i] = !s[i];
        }
    }

    @Kernel
    static void scatteredBytes(@GlobalId int i, byte[] a, byte[] p) {
        p[i * 64 % p.length] = a[i];
    }

    @Kernel
    static void elementsNarrowAfterCompoundAssignment(@GlobalId int i, byte[] a, short[] b, char[] c, int[] out) {
        int o = i * SLOTS;
        out[o++] = a[i] += 100;
        out[o++] = b[i] *= 300;
        out[o++] = c[i] -= 7;
        out[o++] = a[i] >>>= 1;
        out[o++] = b[i] >>>= 3;
        out[o++] = c[i] <<= 9;
        out[o++] = ++a[i];
        out[o++] = b[i]--;
        out[o++] = --c[i];
        out[o] = a[i] /= -1;
    }

    @Kernel
    static void localsNarrowAfterCompoundAssignment(@GlobalId int i, int[] a, int[] b, int[] out) {
        int o = i * SLOTS;
        byte p = (byte) a[i];
        short q = (short) a[i];
        char r = (char) a[i];
        out[o++] = ++p;
        out[o++] = q++ + q;
        out[o++] = --r;
        out[o++] = p += b[i];
        out[o++] = q <<= b[i];
        out[o++] = r ^= b[i];
        out[o++] = p %= b[i] | 1;
        out[o++] = r /= b[i] | 1;
        out[o] = q += 0x1_0000_0001L;
    }

    @Kernel
    static void conditionalsTakeTheTypeThatJavaGives(@GlobalId int i, byte[] a, char[] b, short[] c, int[] out) {
        int o = i * SLOTS;
        boolean odd = (i & 1) != 0;
        var charOrConstant = odd ? b[i] : 0;
        var byteOrShort = odd ? a[i] : c[i];
        var byteOrChar = odd ? a[i] : b[i];
        var byteOrLargeConstant = odd ? a[i] : 200;
        out[o++] = --charOrConstant;
        out[o++] = byteOrShort += 40000;
        out[o++] = byteOrChar += 70000;
        out[o] = byteOrLargeConstant += 200;
    }

    @Kernel
    static void loopCountersWrap(@GlobalId int i, byte[] a, int[] out) {
        int steps = 0;
        for (byte k = a[i]; k != 5; k++) steps += k;
        for (byte k = 120; k > 0; k++) steps += 1000;
        for (char k = 3; k < 10; k--) steps += 100000;
        for (short k = 32760; k > 0; k += 3) steps ^= k;
        out[i] = steps;
    }

    @Kernel
    static void narrowIndices(@GlobalId int i, byte[] n, int[] x, int[] out) {
        char letter = (char) ('a' + n[i]);
        short position = n[i];
        out[i] = x[letter] + x[n[i]] * x[position];
    }

    @Kernel
    static void narrowLocalArrays(@GlobalId int i, int[] a, int[] n, int[] out) {
        byte[] bytes = new byte[5];
        char[] chars = {'x', 1, 65535};
        boolean[] flags = new boolean[3];
        bytes[n[i] % 5] += a[i];
        chars[n[i] % 3]++;
        flags[n[i] % 3] |= a[i] < 0;
        out[i] = bytes[0] + bytes[4] * 3 + chars[2] + (flags[1] ? 1 << 20 : 0);
    }

    @Kernel
    static void scalarsOfEveryType(
            @GlobalId int i, boolean flag, byte a, long b, short x, double y, char c, float z, int n, long[] out) {
        int o = i * SLOTS;
        out[o++] = flag ? 1 : 2;
        out[o++] = a;
        out[o++] = b;
        out[o++] = x;
        out[o++] = Double.doubleToLongBits(y);
        out[o++] = c;
        out[o++] = Float.floatToIntBits(z);
        out[o] = n;
    }
}
