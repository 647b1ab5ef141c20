package dev.kernelsmith.intrinsic;

/**
 * Converts between floats and bfloat16 numbers, whose bits a {@code short} holds. Such a number is the upper half of a
 * float, so it has a float's range and 8 significant bits.
 *
 * <p>Every device gives the same bits, and needs no feature for it. The conversions keep subnormal numbers, though a device's
 * arithmetic may take those as zero. A NaN stays a NaN, but may lose its sign and payload.
 */
public final class BFloat16 {
    private static final int NAN = 0x7FC0;
    private static final int TIE = 0x8000;

    private BFloat16() {}

    /** Returns the value of the number, which a float holds exactly. */
    public static float toFloat(short bfloat) {
        return Float.intBitsToFloat(bfloat << Short.SIZE);
    }

    /** Returns the nearest number, or the even one of two. A float that rounds beyond the largest becomes infinite. */
    public static short fromFloat(float value) {
        if (Float.isNaN(value)) return NAN;
        int bits = Float.floatToRawIntBits(value);
        int kept = bits >> Short.SIZE;
        int lost = bits & 0xFFFF;
        boolean roundsUp = lost > TIE || (lost == TIE && (kept & 1) == 1);
        return (short) (roundsUp ? kept + 1 : kept);
    }
}
