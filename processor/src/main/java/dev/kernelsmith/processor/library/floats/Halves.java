package dev.kernelsmith.processor.library.floats;

/**
 * Converts between floats and the bits of 16-bit floats, in integers. WGSL's own conversions may flush subnormal halves, and
 * round either way. PTX has an instruction for each public method.
 */
public final class Halves {
    private static final int SIGN = 0x8000;
    private static final int INFINITY = 0x7C00;
    private static final int MIN_NORMAL = 0x400;
    private static final int QUIET = 0x200;

    /** How many more fraction bits a float has. */
    private static final int EXTRA_BITS = 13;

    /** How much larger a float's exponent field is for the same number. */
    private static final int REBIAS = (FloatParts.BIAS - 15) << FloatParts.FRACTION_BITS;

    private Halves() {}

    public static float toFloat(short half) {
        int magnitude = half & (SIGN - 1);
        int bits = magnitude < MIN_NORMAL
                ? Float.floatToRawIntBits(magnitude * 0x1.0p-24f)
                : (magnitude << EXTRA_BITS) + (magnitude < INFINITY ? REBIAS : 2 * REBIAS);
        return Float.intBitsToFloat(bits | ((half & SIGN) << 16));
    }

    public static short fromFloat(float x) {
        return (short) (magnitudeOf(x) | (FloatParts.hasSignBit(x) ? SIGN : 0));
    }

    private static int magnitudeOf(float x) {
        int bits = FloatParts.magnitude(x);
        if (FloatParts.isNaN(x)) {
            return INFINITY | QUIET | ((bits >> EXTRA_BITS) & (MIN_NORMAL - 1));
        }
        if (FloatParts.isBelow(x, 0x1.0p-14f)) {
            return rounded(FloatParts.significand(bits), Math.min(-1 - FloatParts.exponent(bits), 25));
        }
        return Math.min(rounded(bits - REBIAS, EXTRA_BITS), INFINITY);
    }

    /** Shifts right, to the nearest and with ties to even. */
    private static int rounded(int value, int shift) {
        return (value + (1 << (shift - 1)) - 1 + ((value >> shift) & 1)) >> shift;
    }
}
