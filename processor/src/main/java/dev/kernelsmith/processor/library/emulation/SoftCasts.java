package dev.kernelsmith.processor.library.emulation;

import dev.kernelsmith.processor.library.Hardware;

/** Conversions and roundings, with floats and doubles as their bits. */
@SuppressWarnings("ShortCircuitBoolean") // A short circuit would be a branch.
public final class SoftCasts {
    private static final long ONE = 0x3FF0000000000000L;
    private static final long HALF = 0x3FE0000000000000L;

    /** From this exponent's field on, every double is an integer. */
    private static final int INTEGRAL = SoftParts.BIAS + 52;

    private static final int FLOAT_BIAS = 127;

    private SoftCasts() {}

    public static long intToDouble(int x) {
        int size = x < 0 ? -x : x;
        int zeros = Integer.numberOfLeadingZeros(size);
        long bits = exactly(x & Integer.MIN_VALUE, SoftParts.BIAS + 31 - zeros, size << zeros);
        return x == 0 ? 0 : bits;
    }

    public static long floatToDouble(int x) {
        int sign = x & Integer.MIN_VALUE;
        int size = x & Integer.MAX_VALUE;
        int field = size >>> 23;
        int zeros = Math.max(Integer.numberOfLeadingZeros(size), 8);
        int scale = field == 0xFF ? SoftParts.SPECIAL : Math.max(field, 1) + 8 - zeros + SoftParts.BIAS - FLOAT_BIAS;
        long bits = exactly(sign, scale, (size << zeros) | Integer.MIN_VALUE);
        return size == 0 ? Hardware.joinWords(0, sign) : bits;
    }

    /** For digits whose highest bit is set. */
    private static long exactly(int sign, int scale, int digits) {
        return Hardware.joinWords(digits << 21, sign | (((scale - 1) << 20) + (digits >>> 11)));
    }

    public static long longToDouble(long x) {
        int zeros = SoftLong.leadingZeros(SoftLong.abs(x));
        // Only the least long has no leading zero, and it loses no bit here.
        long digits = (SoftLong.abs(x) << zeros) >>> 1;
        long bits = SoftParts.packed(SoftParts.sign(x), SoftParts.BIAS + 63 - zeros, digits);
        return x == 0 ? 0 : bits;
    }

    public static int longToFloat(long x) {
        int zeros = SoftLong.leadingZeros(SoftLong.abs(x));
        int bits = nearestFloat(SoftParts.sign(x), FLOAT_BIAS + 63 - zeros, (SoftLong.abs(x) << zeros) >>> 1);
        return x == 0 ? 0 : bits;
    }

    public static int doubleToFloat(long x) {
        int scale = SoftParts.field(x) - SoftParts.BIAS + FLOAT_BIAS;
        int bits = nearestFloat(SoftParts.sign(x), scale, SoftParts.significand(x) << 10);
        return SoftParts.isNaN(x) ? 0x7FC00000 : bits;
    }

    /** For digits that lead with bit 62, or at a scale where they vanish. */
    private static int nearestFloat(int sign, int scale, long digits) {
        int word = Hardware.upperWord(digits);
        int shift = Math.min(Math.max(1 - scale, 0), 31);
        int kept = (word >>> shift) | (((int) digits | ((word << 1) << ~shift)) == 0 ? 0 : 1);
        int nearest = (kept + 0x3F + ((kept >>> 7) & 1)) >>> 7;
        return sign | (scale >= 0xFF ? 0x7F800000 : nearest + ((Math.max(scale, 1) - 1) << 23));
    }

    /** Like the instruction, it gives some value outside the range of a long. */
    public static long doubleToLong(long x) {
        int field = SoftParts.field(x);
        long size = (SoftParts.significand(x) << 11) >>> (SoftParts.BIAS + 63 - field);
        long negated = -size;
        return field < SoftParts.BIAS ? 0 : Hardware.upperWord(x) < 0 ? negated : size;
    }

    /** The same outside the range of an int. */
    public static int doubleToInt(long x) {
        int field = SoftParts.field(x);
        int size = Hardware.upperWord(SoftParts.significand(x) << 11) >>> (SoftParts.BIAS + 31 - field);
        return field < SoftParts.BIAS ? 0 : Hardware.upperWord(x) < 0 ? -size : size;
    }

    public static long floatToLong(int x) {
        return doubleToLong(floatToDouble(x));
    }

    public static long floor(long x) {
        boolean grows = Hardware.upperWord(x) < 0;
        long fraction = fraction(x);
        return integral(x, grows ? fraction : 0, grows & !SoftParts.isZero(x));
    }

    public static long ceil(long x) {
        return SoftDouble.negate(floor(SoftDouble.negate(x)));
    }

    public static long rint(long x) {
        long fraction = fraction(x);
        // Between 1 and 2 the units' bit is the exponent's lowest, which is set there too.
        boolean isOdd = (x & (fraction + 1)) != 0;
        return integral(x, (fraction >>> 1) + SoftLong.unsigned(isOdd ? 1 : 0), SoftDouble.abs(x) > HALF);
    }

    /** The bits after the point, in a number from 1 up to 2<sup>52</sup>. */
    private static long fraction(long x) {
        return 0xFFFFFFFFFFFFFL >>> (SoftParts.field(x) - SoftParts.BIAS);
    }

    /** Adds to the bits and cuts the fraction off. A magnitude below 1 becomes 0 or 1, as the caller says. */
    private static long integral(long x, long increment, boolean becomesOne) {
        int field = SoftParts.field(x);
        long cut = (x + increment) & ~fraction(x);
        long small = SoftParts.signed(becomesOne ? ONE : 0, SoftParts.sign(x));
        return field < SoftParts.BIAS ? small : field < INTEGRAL ? cut : x;
    }
}
