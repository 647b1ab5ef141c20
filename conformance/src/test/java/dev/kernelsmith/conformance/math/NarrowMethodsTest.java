package dev.kernelsmith.conformance.math;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** The static methods of {@link Boolean}, {@link Byte}, {@link Short} and {@link Character}. */
class NarrowMethodsTest extends KernelTable {
    @Kernel
    static void onBooleans(@GlobalId int i, boolean[] a, boolean[] b, int[] out) {
        out[2 * i] = Boolean.compare(a[i], b[i]) + Boolean.hashCode(a[i]);
        out[2 * i + 1] = bit(Boolean.logicalAnd(a[i], b[i]), 0)
                + bit(Boolean.logicalOr(a[i], b[i]), 1)
                + bit(Boolean.logicalXor(a[i], b[i]), 2);
    }

    @Kernel
    static void onBytesAndShorts(@GlobalId int i, short[] a, short[] b, int[] out) {
        out[4 * i] = Byte.compareUnsigned((byte) a[i], (byte) b[i]);
        out[4 * i + 1] = Short.compareUnsigned(a[i], b[i]);
        out[4 * i + 2] = Byte.hashCode((byte) a[i]) + Short.hashCode(b[i]);
        out[4 * i + 3] = Short.reverseBytes(a[i]);
    }

    @Kernel
    static void onCharacters(@GlobalId int i, int[] a, int[] n, int[] out) {
        char letter = (char) (0xD7F8 + 4 * i);
        int point = i % 2 == 0 ? a[i] : i % 3 == 0 ? 0x10FE00 + i : i / 2;
        out[8 * i] = Character.hashCode(letter) + Character.reverseBytes(letter);
        out[8 * i + 1] = Character.forDigit(i % 39 - 1, n[i]);
        out[8 * i + 2] = bit(Character.isISOControl((char) i), 0)
                + bit(Character.isISOControl(point), 1)
                + bit(Character.isValidCodePoint(point), 2)
                + bit(Character.isBmpCodePoint(point), 3)
                + bit(Character.isSupplementaryCodePoint(point), 4)
                + bit(Character.isSurrogate(letter), 5)
                + bit(Character.isHighSurrogate(letter), 6)
                + bit(Character.isLowSurrogate(letter), 7)
                + bit(Character.isSurrogatePair(letter, (char) (letter + 600)), 8);
        out[8 * i + 3] = Character.charCount(point);
        out[8 * i + 4] = Character.toCodePoint(letter, (char) point);
        out[8 * i + 5] = Character.highSurrogate(point);
        out[8 * i + 6] = Character.lowSurrogate(point);
    }

    static int bit(boolean set, int position) {
        return set ? 1 << position : 0;
    }
}
