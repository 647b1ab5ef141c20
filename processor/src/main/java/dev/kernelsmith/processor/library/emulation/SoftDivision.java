package dev.kernelsmith.processor.library.emulation;

import dev.kernelsmith.processor.library.Hardware;

/** The division of longs, from that of ints. On a device a divisor of zero gives some value. */
public final class SoftDivision {
    private SoftDivision() {}

    public static long divide(long a, long b) {
        long size = divideUnsigned(SoftLong.abs(a), SoftLong.abs(b));
        long negated = -size;
        return Hardware.upperWord(a ^ b) < 0 ? negated : size;
    }

    public static long remainder(long a, long b) {
        return a - divide(a, b) * b;
    }

    /** Rounds towards zero, for a divisor of 2<sup>bits</sup> with 1 to 62 bits. */
    public static long divideByPowerOfTwo(long a, int bits) {
        return (a + ((a >> 63) >>> -bits)) >> bits;
    }

    public static long remainderByPowerOfTwo(long a, int bits) {
        return a - (divideByPowerOfTwo(a, bits) << bits);
    }

    public static long remainderUnsigned(long a, long b) {
        return a - divideUnsigned(a, b) * b;
    }

    public static long divideUnsigned(long a, long b) {
        if (Hardware.upperWord(a | b) == 0) {
            return SoftLong.unsigned(Hardware.divideUnsigned((int) a, (int) b));
        }
        int zeros = SoftLong.leadingZeros(b);
        int leading = Hardware.upperWord(b << zeros);
        // A divisor of one word goes into each word in turn. A longer one is cut to its leading 32 bits.
        boolean isShort = zeros >= 32;
        int upper = Hardware.divideUnsigned(Hardware.upperWord(a), isShort ? (int) b : 1);
        long rest = Hardware.joinWords((int) a, Hardware.upperWord(a) - upper * (int) b) << (zeros & 31);
        long half = a >>> 1;
        int word = quotientWord(isShort ? rest : half, leading);
        if (isShort) {
            return Hardware.joinWords(word, upper);
        }
        // Cutting the divisor has made the quotient at most one too large.
        int estimate = word >>> (31 - zeros);
        int least = estimate == 0 ? 0 : estimate - 1;
        boolean isExact = Hardware.unsignedLess(a - SoftLong.unsigned(least) * b, b);
        return SoftLong.unsigned(isExact ? least : least + 1);
    }

    /** For a divisor whose highest bit is set, and that is above the dividend's upper word. */
    private static int quotientWord(long dividend, int divisor) {
        int upper = Hardware.upperWord(dividend);
        int third = (int) dividend >>> 16;
        int first = quotientDigit(upper, third, divisor);
        int rest = ((upper << 16) | third) - first * divisor;
        return (first << 16) | quotientDigit(rest, (int) dividend & 0xFFFF, divisor);
    }

    /** One step of long division in digits of 16 bits. The guess from the divisor's first digit is at most two too large. */
    private static int quotientDigit(int upper, int next, int divisor) {
        int guess = Hardware.divideUnsigned(upper, divisor >>> 16);
        int left = ((upper - guess * (divisor >>> 16)) << 16) | next;
        int owed = guess * (divisor & 0xFFFF);
        int excess = Hardware.unsignedLess(divisor, owed - left) ? 2 : 1;
        return Hardware.unsignedLess(left, owed) ? guess - excess : guess;
    }
}
