package dev.kernelsmith.processor.library.doubles;

import dev.kernelsmith.processor.library.Hardware;

/** Logarithms, from {@code x = 2^k (1 + f)} with {@code 1 + f} between the square roots of 1/2 and 2. */
final class DoubleLog {
    /** The upper word of the square root of 1/2. */
    private static final int ROOT_OF_HALF = 0x3FE6A09E;

    private static final double LOG10_2_HIGH = 0x1.344135p-2;
    private static final double LOG10_2_LOW = 0x1.3ef3fde623e25p-31;
    private static final double LOG10_E_HIGH = 0x1.bcb7b18p-2;
    private static final double LOG10_E_LOW = -0x1.6c8d78e6acaa4p-29;
    private static final double LOG10_E = 0x1.bcb7b1526e50ep-2;

    private DoubleLog() {}

    static double log(double x) {
        if (Hardware.emulatesDoubles()) {
            return logOfRare(x);
        }
        double value = logOf(Double.doubleToRawLongBits(x));
        if (!DoubleParts.isPositiveNormal(x)) {
            value = logOfRare(x);
        }
        return value;
    }

    static double log1p(double x) {
        double sum = Hardware.opaque(x + 1);
        if (!isPositiveFinite(sum)) {
            return limit(sum);
        }
        // Restores what rounding took from the sum, which is nothing that matters once the sum is large.
        double correction =
                DoubleParts.isBelow(sum, 0x1.0p53) ? Hardware.opaque(x - Hardware.opaque(sum - 1)) / sum : 0;
        long bits = Double.doubleToRawLongBits(sum);
        int k = exponent(bits);
        double value = logPlus(k, fraction(bits, k), Hardware.fma((double) k, DoubleExp.LN2_LOW, correction));
        return DoubleParts.isBelow(x, 0x1.0p-53) ? x : value;
    }

    /** Carries extra bits, since Java promises exact results for powers of ten. */
    static double log10(double x) {
        if (!isPositiveFinite(x)) {
            return limit(x);
        }
        long bits = DoubleParts.normalized(x);
        int k = exponent(bits);
        double f = fraction(bits, k);
        double head = DoubleParts.high(f);
        double whole = Hardware.opaque((double) k * LOG10_2_HIGH);
        double sum = Hardware.opaque(Hardware.fma(head, LOG10_E_HIGH, whole));
        double low = Hardware.fma((double) k, LOG10_2_LOW, DoubleParts.sumError(whole, head * LOG10_E_HIGH, sum));
        low = Hardware.fma(head, LOG10_E_LOW, low);
        return sum + Hardware.opaque(Hardware.fma(excessPlus(f, Hardware.opaque(f - head)), LOG10_E, low));
    }

    /** The {@code k} in {@link DoubleParts#normalized} bits. */
    static int exponent(long bits) {
        return ((int) (bits >> Integer.SIZE) - ROOT_OF_HALF) >> DoubleParts.UPPER_FRACTION_BITS;
    }

    /** The {@code f} in {@link DoubleParts#normalized} bits, exactly. */
    static double fraction(long bits, int k) {
        int upper = (int) (bits >> Integer.SIZE) - (k << DoubleParts.UPPER_FRACTION_BITS);
        return Hardware.opaque(DoubleParts.withUpperWord(Double.longBitsToDouble(bits), upper) - 1);
    }

    private static double logOfRare(double x) {
        return isPositiveFinite(x) ? logOf(DoubleParts.normalized(x)) : limit(x);
    }

    private static double logOf(long bits) {
        int k = exponent(bits);
        return logPlus(k, fraction(bits, k), (double) k * DoubleExp.LN2_LOW);
    }

    /** {@code k LN2_HIGH + log(1 + f) + small}. */
    private static double logPlus(int k, double f, double small) {
        return Hardware.fma((double) k, DoubleExp.LN2_HIGH, Hardware.opaque(f + excessPlus(f, small)));
    }

    /** {@code log(1 + f) - f + small}. */
    private static double excessPlus(double f, double small) {
        // log(1 + f) is 2 atanh(s), and 2s is f - f^2/2 + s f^2/2. In that form the error of s hardly matters.
        double s = DoubleEstimates.quotient(f, 2 + f);
        double square = s * s;
        double p = 0x1.2f043afc6acfbp-3;
        p = Hardware.fma(p, square, 0x1.39a1df87cbae8p-3);
        p = Hardware.fma(p, square, 0x1.74663d26f6f88p-3);
        p = Hardware.fma(p, square, 0x1.c71c5213d646ap-3);
        p = Hardware.fma(p, square, 0x1.24924941e146p-2);
        p = Hardware.fma(p, square, 0x1.999999997ff21p-2);
        p = Hardware.fma(p, square, 0x1.5555555555592p-1);
        double half = 0.5 * f;
        double low = Hardware.opaque(Hardware.fma(s, Hardware.fma(square, p, half * f), small));
        return Hardware.opaque(Hardware.fma(-half, f, low));
    }

    private static boolean isPositiveFinite(double x) {
        return Hardware.unsignedLess(Double.doubleToRawLongBits(x) - 1, DoubleParts.INFINITY - 1);
    }

    private static double limit(double x) {
        if (DoubleParts.magnitude(x) == 0) {
            return Double.NEGATIVE_INFINITY;
        }
        return DoubleParts.hasSignBit(x) ? Double.NaN : x;
    }
}
