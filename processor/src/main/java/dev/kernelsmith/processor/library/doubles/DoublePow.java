package dev.kernelsmith.processor.library.doubles;

import dev.kernelsmith.processor.library.Hardware;

/**
 * Powers, as {@code 2^(y log2(x))}. The exponent magnifies each error in the logarithm, so values are carried as a short
 * head, whose products are exact, and a rest.
 */
final class DoublePow {
    /** {@code 2 / (3 ln(2))}. */
    private static final double SERIES_SCALE = 0x1.ec709dc3a03fdp-1;

    private static final double SERIES_SCALE_HIGH = 0x1.ec709ep-1;
    private static final double SERIES_SCALE_LOW = -0x1.e2fe0145b01f5p-28;

    /** Below this, a power of two and that of the negated exponent are normal numbers. */
    private static final double NORMAL_LIMIT = 1020.0;

    private DoublePow() {}

    /** Nothing but calls, so that the logarithm of a base that does not change can leave its loop. */
    static double pow(double x, double y) {
        double head = logHead(x, 0);
        return powFromLog(x, y, head, logRest(x, 0, head));
    }

    private static double powFromLog(double x, double y, double logHead, double logRest) {
        double value = exp2OfProduct(y, logHead, logRest);
        if (!DoubleParts.isPositiveNormal(x) || !DoubleParts.isFinite(y)) {
            value = powOfRare(x, y, value);
        }
        return Double.doubleToRawLongBits(y) == Double.doubleToRawLongBits(2.0) ? x * x : value;
    }

    /** @param usual {@code |x|^y}, if {@code x} is normal and {@code y} is finite */
    private static double powOfRare(double x, double y, double usual) {
        boolean ordinary = DoubleParts.isFiniteNonZero(x);
        double magnitude = usual;
        if (!ordinary || !DoubleParts.isFinite(y)) {
            magnitude = limit(x, y);
        } else if (!Hardware.emulatesDoubles() && DoubleParts.isBelow(x, Double.MIN_NORMAL)) {
            double normal = DoubleParts.unscaled(DoubleParts.normalized(x), -Long.SIZE);
            double head = logHead(normal, -Long.SIZE);
            magnitude = exp2OfProduct(y, head, logRest(normal, -Long.SIZE, head));
        }
        if (!DoubleParts.hasSignBit(x) || DoubleParts.magnitude(y) == 0 || !DoubleParts.isBelow(y, 0x1.0p53)) {
            return magnitude;
        }
        if (DoubleParts.isBelow(y, 1.0) || Hardware.floor(y) != y) {
            return ordinary ? Double.NaN : magnitude;
        }
        return (Hardware.toLong(y) & 1) == 0 ? magnitude : DoubleParts.timesSign(magnitude, x);
    }

    /** {@code |x|^y} where {@code x} is zero or either is not finite. */
    private static double limit(double x, double y) {
        if (DoubleParts.magnitude(y) == 0) {
            return 1;
        }
        if (DoubleParts.isNaN(x)
                || DoubleParts.isNaN(y)
                || DoubleParts.magnitude(x) == Double.doubleToRawLongBits(1.0)) {
            return Double.NaN;
        }
        return DoubleParts.isBelow(x, 1.0) == DoubleParts.hasSignBit(y) ? Double.POSITIVE_INFINITY : 0;
    }

    /** {@code log2(|x|) + shift} to 18 bits, in at most 26. Unless doubles are emulated, {@code x} must be normal. */
    private static double logHead(double x, int shift) {
        long bits = magnitudeBits(x);
        int k = DoubleLog.exponent(bits);
        double f = DoubleLog.fraction(bits, k);
        double s = f * DoubleEstimates.reciprocal(2 + f);
        double square = s * s;
        double p = Hardware.fma(Hardware.fma(SERIES_SCALE * 3 / 5, square, SERIES_SCALE), square, SERIES_SCALE * 3);
        return DoubleParts.high(Hardware.fma(s, p, (double) (k + shift)));
    }

    private static long magnitudeBits(double x) {
        return Hardware.emulatesDoubles()
                ? DoubleParts.normalized(x)
                : Double.doubleToRawLongBits(x) & ~DoubleParts.SIGN;
    }

    /** What {@link #logHead} lacks. */
    private static double logRest(double x, int shift, double head) {
        long bits = magnitudeBits(x);
        int k = DoubleLog.exponent(bits);
        double f = DoubleLog.fraction(bits, k);

        // s = f / (2 + f), so that log(1 + f) = 2 atanh(s).
        double reciprocal = DoubleEstimates.reciprocal(2 + f);
        double sHead = DoubleParts.high(f * reciprocal);
        double fHead = DoubleParts.high(f);
        double residue = Hardware.opaque(Hardware.fma(-sHead, fHead, Hardware.opaque(Hardware.fma(-2.0, sHead, f))));
        double sRest = Hardware.opaque(
                Hardware.opaque(Hardware.fma(-sHead, Hardware.opaque(f - fHead), residue)) * reciprocal);
        double s = Hardware.opaque(sHead + sRest);

        // 3 atanh(s) = 3s + s^3 + s^5 p(s^2).
        double square = s * s;
        double p = 0x1.95688900a40ebp-3;
        p = Hardware.fma(p, square, 0x1.973f61c2867b9p-3);
        p = Hardware.fma(p, square, 0x1.d8ae67699f16bp-3);
        p = Hardware.fma(p, square, 0x1.1745af5bac28dp-2);
        p = Hardware.fma(p, square, 0x1.555555a23813p-2);
        p = Hardware.fma(p, square, 0x1.b6db6db683835p-2);
        p = Hardware.fma(p, square, 0x1.3333333333465p-1);
        double headSquare = Hardware.opaque(sHead * sHead);
        double squareHead = DoubleParts.high(headSquare);
        double linear = Hardware.opaque(3 * sHead);
        double sum = Hardware.opaque(Hardware.fma(sHead, squareHead, linear));
        double low = Hardware.fma(
                sHead, Hardware.opaque(headSquare - squareHead), DoubleParts.sumError(linear, sHead * squareHead, sum));
        low = Hardware.fma(sRest, Hardware.fma(linear, s, 3.0), low);
        low = Hardware.opaque(Hardware.fma(square * square * s, p, low));
        double seriesHead = DoubleParts.high(sum + low);
        double seriesRest = Hardware.opaque(Hardware.opaque(sum - seriesHead) + low);

        // log2(x) = k + SERIES_SCALE * series.
        double product = Hardware.opaque(seriesHead * SERIES_SCALE_HIGH);
        double productRest = Hardware.opaque(Hardware.fma(seriesRest, SERIES_SCALE, seriesHead * SERIES_SCALE_LOW));
        return Hardware.opaque(DoubleParts.sumError((double) (k + shift), product, head) + productRest);
    }

    private static double exp2OfProduct(double y, double logHead, double logRest) {
        double yHead = DoubleParts.high(y);
        return exp2(
                Hardware.opaque(yHead * logHead),
                Hardware.opaque(Hardware.fma(y, logRest, Hardware.opaque(y - yHead) * logHead)));
    }

    /** {@code 2^(high + low)}, close enough before its last rounding to hit a result that is representable. */
    private static double exp2(double high, double low) {
        double rounded = Hardware.opaque(Hardware.opaque(high + low) + DoubleParts.ROUNDER);
        double fraction = Hardware.opaque(high - Hardware.opaque(rounded - DoubleParts.ROUNDER));
        double r = Hardware.opaque(fraction + low);
        double head = DoubleParts.high(r);
        double rest = Hardware.opaque(Hardware.opaque(fraction - head) + low);
        double p = 0x1.e896d40b4c674p-32;
        p = Hardware.fma(p, r, 0x1.e611df49349c6p-28);
        p = Hardware.fma(p, r, 0x1.b525a62fc8818p-24);
        p = Hardware.fma(p, r, 0x1.62bfcd61e62efp-20);
        p = Hardware.fma(p, r, 0x1.ffcbfc2ffd9e8p-17);
        p = Hardware.fma(p, r, 0x1.4309130c79cp-13);
        p = Hardware.fma(p, r, 0x1.5d87fe78a8925p-10);
        p = Hardware.fma(p, r, 0x1.3b2ab6fba0c98p-7);
        p = Hardware.fma(p, r, 0x1.c6b08d704a0e4p-5);
        p = Hardware.fma(p, r, 0x1.ebfbdff82c5a1p-3);
        double sum = Hardware.opaque(Hardware.fma(head, DoubleExp.LN2_HIGH, 1.0));
        double small = Hardware.fma(head, DoubleExp.LN2_LOW, DoubleParts.sumError(1.0, head * DoubleExp.LN2_HIGH, sum));
        small = Hardware.opaque(Hardware.fma(r * r, p, Hardware.fma(rest, DoubleExp.LN2, small)));
        double significand = sum + small;
        int exponent = DoubleParts.lowerWord(rounded);
        double value = DoubleParts.timesPowerOfTwo(significand, exponent);
        if (!DoubleParts.isBelow(high, NORMAL_LIMIT)) {
            value = exp2OfLarge(high, significand, exponent);
        }
        return value;
    }

    private static double exp2OfLarge(double high, double significand, int exponent) {
        if (DoubleParts.isBelow(high, 2048.0)) {
            return DoubleParts.scale(significand, exponent);
        }
        return DoubleParts.hasSignBit(high) ? 0 : Double.POSITIVE_INFINITY;
    }
}
