package dev.kernelsmith.algorithms.lists;

/**
 * One byte of a key, changed so that the keys which come first have the least.
 *
 * @param index which byte, counted from the lowest
 * @param flip the bits of the byte that are inverted
 * @param mask the bits of the byte that count
 */
record Digit(int index, int flip, int mask) {
    static final int DIGITS = 1 << Byte.SIZE;

    /** {@return the digit of a key} */
    int of(boolean isWide, int low, int high) {
        return ofByte((isWide && index >= Integer.BYTES ? high : low) >>> (index * Byte.SIZE));
    }

    int ofByte(int bits) {
        return (bits ^ flip) & mask & (DIGITS - 1);
    }

    /** {@return a word of a key that has the greatest digit} */
    int last() {
        return ~flip << (index * Byte.SIZE);
    }
}
