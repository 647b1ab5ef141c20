package dev.kernelsmith.algorithms.lists;

/**
 * How keys are compared.
 *
 * @param bits how many count, from the lowest
 * @param signed whether the highest of those is a sign
 */
public record KeyOrder(int bits, boolean signed, boolean descending) {
    int digits() {
        return (bits + Byte.SIZE - 1) / Byte.SIZE;
    }

    Digit digit(int index) {
        int shift = index * Byte.SIZE;
        return new Digit(index, flip(shift / Integer.SIZE) >>> shift, mask(shift / Integer.SIZE) >>> shift);
    }

    /** {@return a word of a key, changed so that the keys which come first have the least as signed ints} */
    int rank(int word, int value) {
        return ((value ^ flip(word)) & mask(word)) ^ Integer.MIN_VALUE;
    }

    private int flip(int word) {
        int sign = signed && (bits - 1) / Integer.SIZE == word ? 1 << (bits - 1) : 0;
        return descending ? ~sign : sign;
    }

    private int mask(int word) {
        int left = bits - word * Integer.SIZE;
        return left >= Integer.SIZE ? -1 : (1 << Math.max(left, 0)) - 1;
    }
}
