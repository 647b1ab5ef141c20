package dev.kernelsmith.processor.library.emulation;

import dev.kernelsmith.processor.library.Hardware;

/**
 * Takes the bits of doubles apart, and rounds results into them. A <i>scale</i> is a biased exponent that goes on below 1
 * for subnormal numbers. A <i>sticky</i> lowest bit is set if any bit below it would be.
 */
final class SoftParts {
    static final int SPECIAL = 0x7FF;
    static final int BIAS = 1023;
    static final long MAGNITUDE = Long.MAX_VALUE;
    static final long INFINITY = 0x7FF0000000000000L;
    static final long NAN = 0x7FF8000000000000L;

    private SoftParts() {}

    /** The exponent's field. */
    static int field(long x) {
        return (Hardware.upperWord(x) >>> 20) & SPECIAL;
    }

    /** An upper word with the sign alone. */
    static int sign(long x) {
        return Hardware.upperWord(x) & Integer.MIN_VALUE;
    }

    static long signed(long magnitude, int sign) {
        return magnitude | Hardware.joinWords(0, sign);
    }

    /** An int that orders magnitudes well enough to tell zero, infinity and NaN. */
    static int rank(long x) {
        return (Hardware.upperWord(x) & Integer.MAX_VALUE) | ((int) x == 0 ? 0 : 1);
    }

    static boolean isNaN(long x) {
        return rank(x) > 0x7FF00000;
    }

    static boolean isZero(long x) {
        return rank(x) == 0;
    }

    /** Whether it is zero, infinite or NaN. */
    static boolean isSpecial(long x) {
        return !Hardware.unsignedLess(rank(x) - 1, 0x7FF00000 - 1);
    }

    /** The 53 bits of a normal number, or the fewer of a subnormal one. */
    static long significand(long x) {
        int hidden = field(x) == 0 ? 0 : 0x100000;
        return Hardware.joinWords((int) x, (Hardware.upperWord(x) & 0xFFFFF) | hidden);
    }

    /** The magnitude of a number that is not special, with its scale in place of the exponent and the sign. */
    static long normalised(long x) {
        long bits = x & MAGNITUDE;
        if (field(x) == 0) {
            int shift = SoftLong.leadingZeros(bits) - 11;
            bits = (bits << shift) - Hardware.joinWords(0, shift << 20);
        }
        return bits;
    }

    static int scale(long normalised) {
        return Hardware.upperWord(normalised) >> 20;
    }

    /** The significand, whose bit 52 is set. */
    static long digits(long normalised) {
        return (normalised & 0xFFFFFFFFFFFFFL) | 0x10000000000000L;
    }

    static long sticky(long x, boolean isInexact) {
        return x | SoftLong.unsigned(isInexact ? 1 : 0);
    }

    /** For an {@code x} and a count that are not negative. */
    static long shiftRightSticky(long x, int count) {
        int bounded = Math.min(count, 63);
        long kept = x >>> bounded;
        return sticky(kept, (kept << bounded) != x);
    }

    /** The nearest double, for sticky digits whose highest set bit is bit 62. */
    static long rounded(int sign, int scale, long digits) {
        long kept = digits;
        if (scale < 1) {
            kept = shiftRightSticky(digits, 1 - scale);
        }
        return packed(sign, Math.max(scale, 1), kept);
    }

    /** The same for a scale of at least 1. At that scale the digits may be fewer. */
    static long packed(int sign, int scale, long digits) {
        long nearest = (digits + SoftLong.unsigned(0x1FF + (((int) digits >>> 10) & 1))) >>> 10;
        // The leading bit adds one to the exponent, and a carry out of the rounding another.
        long bits = Hardware.joinWords((int) nearest, Hardware.upperWord(nearest) + ((scale - 1) << 20));
        return signed(scale >= SPECIAL ? INFINITY : bits, sign);
    }

    /** The upper half of the product of two unsigned longs. */
    static long upperProduct(long a, long b) {
        long lowest = SoftLong.product((int) a, (int) b);
        long first = SoftLong.product(Hardware.upperWord(a), (int) b) + SoftLong.unsigned(Hardware.upperWord(lowest));
        long second = SoftLong.product((int) a, Hardware.upperWord(b)) + SoftLong.unsigned((int) first);
        return SoftLong.product(Hardware.upperWord(a), Hardware.upperWord(b))
                + SoftLong.unsigned(Hardware.upperWord(first))
                + SoftLong.unsigned(Hardware.upperWord(second));
    }
}
