package dev.kernelsmith.intrinsic;

/**
 * Converts between floats and IEEE 754's 16-bit floats, whose bits a {@code short} holds. A half has 11 significant bits,
 * and the largest is 65,504.
 *
 * <p>Every device gives the bits that {@code Float.float16ToFloat} and {@code Float.floatToFloat16} give from JDK 20 on,
 * also for subnormal halves, and needs no feature for it. A NaN stays a NaN, but may lose its sign and payload.
 */
public final class Half {
    private static final int SIGN = 0x8000;
    private static final int INFINITY = 0x7C00;
    private static final int NAN = 0x7E00;
    private static final int FRACTION_BITS = 10;
    private static final int MIN_EXPONENT = -14;

    /** Halfway from the largest half to the next power of two. */
    private static final float OVERFLOW = 65_520f;

    private Half() {}

    /** Returns the value of the half, which a float holds exactly. */
    public static float toFloat(short half) {
        int bits = half & (SIGN - 1);
        if (bits > INFINITY) return Float.NaN;
        int binade = Math.max((bits >> FRACTION_BITS) - 1, 0);
        int steps = bits - (binade << FRACTION_BITS);
        float magnitude =
                bits == INFINITY ? Float.POSITIVE_INFINITY : steps * powerOfTwo(binade + MIN_EXPONENT - FRACTION_BITS);
        return half < 0 ? -magnitude : magnitude;
    }

    /** Returns the nearest half, or the even one of two. A magnitude from 65,520 on becomes infinite. */
    public static short fromFloat(float value) {
        if (Float.isNaN(value)) return NAN;
        int sign = Float.floatToRawIntBits(value) < 0 ? SIGN : 0;
        float magnitude = Math.abs(value);
        if (magnitude >= OVERFLOW) return (short) (sign | INFINITY);
        int exponent = Math.max(Math.getExponent(magnitude), MIN_EXPONENT);
        int steps = (int) Math.rint(magnitude * powerOfTwo(FRACTION_BITS - exponent));
        // The leading one of the steps, and a carry out of them, each raise the exponent's field.
        return (short) (sign | (((exponent - MIN_EXPONENT) << FRACTION_BITS) + steps));
    }

    private static float powerOfTwo(int exponent) {
        return Float.intBitsToFloat((exponent + Float.MAX_EXPONENT) << 23);
    }
}
