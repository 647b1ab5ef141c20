package dev.kernelsmith.standin.ptx.code;

/** The 16-bit floats, straight from their definition, so that they share no shortcut with the code under test. */
public final class HalfFormat {
    private static final int SIGN = 0x8000;
    private static final int INFINITY = 0x7C00;

    /** What the hardware makes of every NaN. */
    private static final int NAN = 0x7FFF;

    private HalfFormat() {}

    /** The value of the lower 16 bits. */
    public static double value(int half) {
        int bits = half & (SIGN - 1);
        double magnitude = bits < INFINITY ? unbounded(bits) : bits == INFINITY ? Double.POSITIVE_INFINITY : Double.NaN;
        return (half & SIGN) == 0 ? magnitude : -magnitude;
    }

    /** The bits of the nearest half, or of the even one of two. */
    public static int nearest(double value) {
        if (Double.isNaN(value)) return NAN;
        double magnitude = Math.abs(value);
        int bits = 0;
        for (int step = SIGN / 2; step > 0; step /= 2) {
            if (bits + step < INFINITY && unbounded(bits + step) <= magnitude) bits += step;
        }
        double middle = (unbounded(bits) + unbounded(bits + 1)) / 2;
        if (magnitude > middle || (magnitude == middle && bits % 2 == 1)) bits++;
        return Math.copySign(1, value) < 0 ? bits | SIGN : bits;
    }

    /** The value of a positive half, or 65,536 for the bits of infinity. */
    private static double unbounded(int bits) {
        int exponent = bits >> 10;
        double fraction = bits & 0x3FF;
        return exponent == 0 ? Math.scalb(fraction, -24) : Math.scalb(1024 + fraction, exponent - 25);
    }
}
