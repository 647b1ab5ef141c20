package dev.kernelsmith.conformance.math;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.KernelTable;

/** The functions of {@code Math}, {@code Integer} and {@code Long} on whole numbers. */
class IntegerFunctionsTest extends KernelTable {
    @Kernel
    static void intBits(@GlobalId int i, int[] a, int[] b, int[] out) {
        int o = i * SLOTS;
        out[o++] = Integer.bitCount(a[i]);
        out[o++] = Integer.numberOfLeadingZeros(a[i]);
        out[o++] = Integer.numberOfTrailingZeros(a[i]);
        out[o++] = Integer.highestOneBit(a[i]);
        out[o++] = Integer.lowestOneBit(a[i]);
        out[o++] = Integer.reverse(a[i]);
        out[o++] = Integer.reverseBytes(a[i]);
        out[o++] = Integer.rotateLeft(a[i], b[i]);
        out[o] = Integer.rotateRight(a[i], b[i]);
    }

    @Kernel
    static void longBits(@GlobalId int i, long[] a, int[] b, long[] out) {
        int o = i * SLOTS;
        out[o++] = Long.bitCount(a[i]);
        out[o++] = Long.numberOfLeadingZeros(a[i]);
        out[o++] = Long.numberOfTrailingZeros(a[i]);
        out[o++] = Long.highestOneBit(a[i]);
        out[o++] = Long.lowestOneBit(a[i]);
        out[o++] = Long.reverse(a[i]);
        out[o++] = Long.reverseBytes(a[i]);
        out[o++] = Long.rotateLeft(a[i], b[i]);
        out[o++] = Long.rotateRight(a[i], b[i]);
        out[o] = Long.hashCode(a[i]);
    }

    @Kernel
    static void intArithmetic(@GlobalId int i, int[] a, int[] b, long[] out) {
        int o = i * SLOTS;
        out[o++] = Math.abs(a[i]);
        out[o++] = Math.min(a[i], b[i]);
        out[o++] = Integer.max(a[i], b[i]);
        out[o++] = Integer.sum(a[i], b[i]);
        out[o++] = Integer.signum(a[i]);
        out[o++] = Integer.compare(a[i], b[i]);
        out[o++] = Integer.compareUnsigned(a[i], b[i]);
        out[o++] = Integer.toUnsignedLong(a[i]);
        out[o++] = Math.multiplyFull(a[i], b[i]);
        if (b[i] == 0) return;
        out[o++] = Math.floorDiv(a[i], b[i]);
        out[o++] = Math.floorMod(a[i], b[i]);
        out[o++] = Integer.divideUnsigned(a[i], b[i]);
        out[o] = Integer.remainderUnsigned(a[i], b[i]);
    }

    @Kernel
    static void longArithmetic(@GlobalId int i, long[] a, long[] b, long[] out) {
        int o = i * SLOTS;
        out[o++] = Math.abs(a[i]);
        out[o++] = Math.min(a[i], b[i]);
        out[o++] = Long.max(a[i], b[i]);
        out[o++] = Long.signum(a[i]);
        out[o++] = Long.compare(a[i], b[i]);
        out[o++] = Long.compareUnsigned(a[i], b[i]);
        out[o++] = Math.multiplyHigh(a[i], b[i]);
        out[o++] = Math.floorMod(a[i], (int) b[i] | 1);
        if (b[i] == 0) return;
        out[o++] = Math.floorDiv(a[i], b[i]);
        out[o++] = Math.floorMod(a[i], b[i]);
        out[o++] = Long.divideUnsigned(a[i], b[i]);
        out[o] = Long.remainderUnsigned(a[i], b[i]);
    }

    @Kernel
    static void narrowTypes(@GlobalId int i, byte[] a, short[] b, char[] c, long[] out) {
        int o = i * SLOTS;
        out[o++] = Byte.toUnsignedInt(a[i]);
        out[o++] = Byte.toUnsignedLong(a[i]);
        out[o++] = Short.toUnsignedInt(b[i]);
        out[o++] = Short.toUnsignedLong(b[i]);
        out[o++] = Byte.compare(a[i], (byte) b[i]);
        out[o++] = Short.compare(a[i], b[i]);
        out[o] = Character.compare(c[i], (char) b[i]);
    }

    @Kernel
    static void exactOperationsThatFit(@GlobalId int i, int[] a, int[] b, long[] out) {
        int o = i * SLOTS;
        long p = a[i];
        long q = b[i];
        if (p + q == (int) (p + q)) out[o] = Math.addExact(a[i], b[i]);
        if (p - q == (int) (p - q)) out[o + 1] = Math.subtractExact(a[i], b[i]);
        if (p * q == (int) (p * q)) out[o + 2] = Math.multiplyExact(a[i], b[i]);
        if (p != Integer.MIN_VALUE)
            out[o + 3] = Math.negateExact(a[i]) + 3L * Math.absExact(a[i]) + Math.decrementExact(a[i]);
        out[o + 4] = Math.addExact(Math.multiplyExact(p, q), Math.incrementExact(p));
        out[o + 5] = Math.toIntExact(p);
    }

    @Kernel
    @Faults("long overflow")
    static void longProductThatDoesNotFit(@GlobalId int i, long[] out) {
        out[i] = Math.multiplyExact(3037000500L - 960 + i, 3037000500L);
    }

    @Kernel
    @Faults("integer overflow")
    static void longThatIsNoInt(@GlobalId int i, int[] out) {
        out[i] = Math.toIntExact(Integer.MAX_VALUE - 959L + i);
    }
}
