package dev.kernelsmith.conformance.language;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.KernelTable;
import java.util.Arrays;
import java.util.Objects;

/** The JDK's methods on arrays, indices and constant strings. */
class ArrayMethodsTest extends KernelTable {
    static final String HEX = "0123456789abcdef";
    static final int[] SEED = {3, 5, 7};

    record Pair(int left, float right) {}

    @Kernel
    static void filled(@GlobalId int i, byte[] x, int[] n, float[][] rows, long[] out) {
        byte[] local = new byte[6];
        Arrays.fill(local, x[i]);
        Arrays.fill(local, n[i] % 3, 2 + n[i] % 5, (byte) 9);
        Arrays.fill(rows[i], local[i % 6]);
        Arrays.fill(out, 4 * i, 4 * i + n[i] % 5, i);
    }

    @Kernel
    static void copied(@GlobalId int i, int[] n, int[] out) {
        int[] local = Arrays.copyOf(SEED, 6);
        int[] before = local.clone();
        System.arraycopy(local, n[i] % 3, local, n[i] / 3 % 3, n[i] % 5);
        System.arraycopy(local, 0, out, 16 * i, 6);
        System.arraycopy(before, 0, out, 16 * i + 6, before.length);
        System.arraycopy(out, 16 * i + n[i] % 4, out, 16 * i + 2, 10);
    }

    @Kernel
    static void ofRecords(@GlobalId int i, Pair[] pairs, Pair[] out) {
        Pair[] local = new Pair[3];
        Arrays.fill(local, new Pair(i, 0.5f));
        Pair[] copy = local.clone();
        System.arraycopy(pairs, i, copy, 1, 1);
        System.arraycopy(copy.clone(), 0, out, 3 * i, 3);
    }

    @Kernel
    static void sorted(@GlobalId int i, float[] a, float[] b, float[] c, byte[] x, float[] out) {
        float[] reals = {a[i], b[i], 0, c[i], -0f};
        Arrays.sort(reals);
        System.arraycopy(reals, 0, out, 8 * i, reals.length);
        byte[] bytes = new byte[70];
        System.arraycopy(x, i / 2, bytes, 0, bytes.length);
        Arrays.sort(bytes);
        out[8 * i + 5] = bytes[i % 70];
    }

    @Kernel
    static void stringsAsTables(@GlobalId int i, int[] a, int[] out) {
        out[3 * i] = HEX.charAt(a[i] & 15) + HEX.length();
        out[3 * i + 1] = "abracadabra".indexOf('a' + i % 26);
        out[3 * i + 2] = "x\uD83D\uDE00".indexOf(i % 3 == 0 ? 0x1F600 : i % 3 == 1 ? 0xDE00 : a[i]);
    }

    @Kernel
    @Faults("the index is out of bounds")
    static void pastTheString(@GlobalId int i, char[] out) {
        out[i] = HEX.charAt(i % 17);
    }

    @Kernel
    static void checked(@GlobalId int i, int[] n, long[] out) {
        out[i] = Objects.checkIndex(n[i], 41)
                + Objects.checkFromToIndex(n[i], 40, 40)
                + Objects.checkFromIndexSize(i, (long) n[i], 1000L);
    }

    @Kernel
    @Faults("out of bounds for out")
    static void fillPastTheEnd(@GlobalId int i, int[] out) {
        if (i == 7) Arrays.fill(out, out.length - 1, out.length + 1, 1);
    }

    @Kernel
    @Faults("the range is out of bounds")
    static void fillBackwards(@GlobalId int i, int[] out) {
        if (i == 7) Arrays.fill(out, i, 3, 1);
    }

    @Kernel
    @Faults("the range is out of bounds")
    static void copyNothingFromOutside(@GlobalId int i, int[] x, int[] out) {
        System.arraycopy(x, i + 2, out, 0, 0);
    }

    @Kernel
    @Faults("the range is out of bounds")
    static void copyANegativeLength(@GlobalId int i, int[] x, int[] out) {
        if (i == 7) System.arraycopy(x, 0, out, 0, -i);
    }

    @Kernel
    @Faults("the index is out of bounds")
    static void badIndex(@GlobalId int i, int[] out) {
        out[i] = Objects.checkIndex(i, 900);
    }

    @Kernel
    @Faults("the range is out of bounds")
    static void sizeThatOverflows(@GlobalId int i, int[] out) {
        out[i] = Objects.checkFromIndexSize(i, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }
}
