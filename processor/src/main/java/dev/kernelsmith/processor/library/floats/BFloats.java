package dev.kernelsmith.processor.library.floats;

/** Converts between floats and the bits of bfloat16 numbers, in integers, since PTX for Turing has no instruction for it. */
public final class BFloats {
    private static final int NAN = 0x7FC0;

    private BFloats() {}

    public static float toFloat(short bfloat) {
        return Float.intBitsToFloat(bfloat << 16);
    }

    public static short fromFloat(float x) {
        int bits = Float.floatToRawIntBits(x);
        // The lower half carries if it is above a tie, or at one under an odd upper half.
        int rounded = (bits + 0x7FFF + ((bits >> 16) & 1)) >> 16;
        return (short) (FloatParts.isNaN(x) ? NAN : rounded);
    }
}
