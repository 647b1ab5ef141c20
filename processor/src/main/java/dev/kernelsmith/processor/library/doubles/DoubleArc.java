package dev.kernelsmith.processor.library.doubles;

import dev.kernelsmith.processor.library.Hardware;

/** The inverse trigonometric functions. */
final class DoubleArc {
    private static final double HALF_PI = 0x1.921fb54442d18p0;
    private static final double HALF_PI_LOW = 0x1.1a62633145c07p-54;

    /** The end of the arcsine polynomial's range; beyond it, {@code acos(x) = 2 asin(sqrt((1 - x) / 2))}. */
    private static final double DIRECT_LIMIT = 0.5;

    private DoubleArc() {}

    static double asin(double x) {
        double a = Hardware.abs(x);
        double square = arcsineSquare(x);
        double tail = arcsineTail(square);
        double angle;
        if (DoubleParts.isBelow(x, DIRECT_LIMIT)) {
            angle = Hardware.fma(a, tail, a);
        } else {
            angle = offsetByArcsineOfRoot(HALF_PI, HALF_PI_LOW, -2.0, square, tail);
            angle = DoubleParts.isBelow(x, 1.0) ? angle : isUnit(x) ? HALF_PI : Double.NaN;
        }
        return DoubleParts.timesSign(angle, x);
    }

    static double acos(double x) {
        double square = arcsineSquare(x);
        double tail = arcsineTail(square);
        if (DoubleParts.isBelow(x, DIRECT_LIMIT)) {
            return Hardware.opaque(HALF_PI - x) + Hardware.opaque(Hardware.fma(-x, tail, HALF_PI_LOW));
        }
        boolean left = DoubleParts.hasSignBit(x);
        double start = left ? 2 * HALF_PI : 0;
        double angle =
                offsetByArcsineOfRoot(start, left ? 2 * HALF_PI_LOW : 0, DoubleParts.timesSign(2.0, x), square, tail);
        return DoubleParts.isBelow(x, 1.0) ? angle : isUnit(x) ? start : Double.NaN;
    }

    static double atan(double x) {
        double turns = 0;
        double t = x;
        if (!DoubleParts.isBelow(x, 1.0)) {
            turns = DoubleParts.timesSign(1.0, x);
            t = DoubleParts.quotient(1.0, DoubleParts.timesSign(x, -1.0));
        }
        double angle = afterQuarterTurns(turns, arctangent(t));
        if (!DoubleParts.isBelow(x, 0x1.0p60)) {
            angle = arctangentOfLarge(x);
        }
        return DoubleParts.withSign(angle, x);
    }

    static double atan2(double y, double x) {
        if (Hardware.emulatesDoubles()) {
            return atan2OfRare(y, x);
        }
        boolean steep = Hardware.abs(y) > Hardware.abs(x);
        double ratio = Hardware.abs(DoubleParts.quotient(steep ? x : y, steep ? y : x));
        double angle = inQuadrant(arctangent(ratio), steep, y, x);
        if (!isModerate(y) || !isModerate(x)) {
            angle = atan2OfRare(y, x);
        }
        return angle;
    }

    /** The ratio of two such numbers is normal. */
    private static boolean isModerate(double x) {
        return DoubleParts.isBetween(DoubleParts.withSign(x, 1.0), 0x1.0p-500, 0x1.0p500);
    }

    private static boolean isUnit(double x) {
        return DoubleParts.magnitude(x) == Double.doubleToRawLongBits(1.0);
    }

    private static double arctangentOfLarge(double x) {
        return DoubleParts.isNaN(x) ? x : HALF_PI;
    }

    private static double atan2OfRare(double y, double x) {
        long smaller = Math.min(DoubleParts.magnitude(y), DoubleParts.magnitude(x));
        long larger = Math.max(DoubleParts.magnitude(y), DoubleParts.magnitude(x));
        if (larger > DoubleParts.INFINITY) {
            return Double.NaN;
        }
        double angle = smaller == larger && larger != 0 ? HALF_PI / 2 : arctangent(ratio(smaller, larger));
        return inQuadrant(angle, DoubleParts.magnitude(y) > DoubleParts.magnitude(x), y, x);
    }

    /** The direction of a point, from its angle to the nearest axis. */
    private static double inQuadrant(double angle, boolean steep, double y, double x) {
        boolean left = DoubleParts.hasSignBit(x);
        double turns = DoubleParts.choose(steep, 1.0, DoubleParts.choose(left, 2.0, 0.0));
        double signed = DoubleParts.timesSign(angle, DoubleParts.choose(steep == left, 1.0, -1.0));
        return DoubleParts.withSign(afterQuarterTurns(turns, signed), y);
    }

    /** The ratio of two magnitudes, however far they are from 1 and from each other. */
    private static double ratio(long smaller, long larger) {
        if (smaller == 0 || larger == DoubleParts.INFINITY) {
            return 0;
        }
        long top = DoubleParts.normalized(Double.longBitsToDouble(smaller));
        long bottom = DoubleParts.normalized(Double.longBitsToDouble(larger));
        double quotient = DoubleParts.quotient(
                DoubleParts.unscaled(top, DoubleParts.exponent(top)),
                DoubleParts.unscaled(bottom, DoubleParts.exponent(bottom)));
        return DoubleParts.scale(quotient, DoubleParts.exponent(top) - DoubleParts.exponent(bottom));
    }

    private static double afterQuarterTurns(double turns, double angle) {
        return Hardware.fma(turns, HALF_PI, Hardware.opaque(Hardware.fma(turns, HALF_PI_LOW, angle)));
    }

    /** The square of the number whose arcsine is needed. One polynomial then serves invocations on both sides of the limit. */
    private static double arcsineSquare(double x) {
        double direct = x * x;
        double halved = Hardware.fma(Hardware.abs(x), -0.5, 0.5);
        return Hardware.opaque(DoubleParts.isBelow(x, DIRECT_LIMIT) ? direct : halved);
    }

    /** {@code start + startLow + factor * asin(sqrt(square))}. The root is a head, whose square is exact, and a rest. */
    private static double offsetByArcsineOfRoot(
            double start, double startLow, double factor, double square, double tail) {
        double inverse = Hardware.opaque(DoubleEstimates.roughInverseSqrt(square));
        double head = DoubleParts.high(square * inverse);
        double residue = Hardware.opaque(Hardware.fma(-head, head, square));
        double halfInverse = DoubleParts.timesPowerOfTwo(inverse, -1);
        double rest = Hardware.opaque(residue * halfInverse);
        residue = Hardware.opaque(Hardware.fma(-rest, Hardware.opaque(Hardware.fma(2.0, head, rest)), residue));
        rest = Hardware.opaque(Hardware.fma(residue, halfInverse, rest));
        double low = Hardware.opaque(Hardware.fma(factor, Hardware.fma(head + rest, tail, rest), startLow));
        return Hardware.opaque(Hardware.fma(factor, head, start)) + low;
    }

    /** {@code asin(x) / x - 1}, from the square of {@code x}. */
    private static double arcsineTail(double square) {
        double p = 0x1.0b438d0855f9fp-5;
        p = Hardware.fma(p, square, -0x1.57f3b6d18cf02p-6);
        p = Hardware.fma(p, square, 0x1.6395db441ebep-6);
        p = Hardware.fma(p, square, 0x1.e60a21d9a7e09p-9);
        p = Hardware.fma(p, square, 0x1.613b41e1b2422p-7);
        p = Hardware.fma(p, square, 0x1.7585c14632d06p-7);
        p = Hardware.fma(p, square, 0x1.ca1f870f84a9cp-7);
        p = Hardware.fma(p, square, 0x1.1c49f09c4f1d8p-6);
        p = Hardware.fma(p, square, 0x1.6e8bdedcfe4c8p-6);
        p = Hardware.fma(p, square, 0x1.f1c71a950db81p-6);
        p = Hardware.fma(p, square, 0x1.6db6db7212299p-5);
        p = Hardware.fma(p, square, 0x1.333333332e135p-4);
        p = Hardware.fma(p, square, 0x1.5555555555577p-3);
        return Hardware.opaque(square * p);
    }

    /** The arctangent of {@code t}, from -1 to 1. */
    private static double arctangent(double t) {
        double square = t * t;
        double p = 0x1.bbebd84a9f5bcp-17;
        p = Hardware.fma(p, square, -0x1.3f3539223680cp-13);
        p = Hardware.fma(p, square, 0x1.b3f99313215f2p-11);
        p = Hardware.fma(p, square, -0x1.7a38bf659ede3p-9);
        p = Hardware.fma(p, square, 0x1.d7b8521651c1fp-8);
        p = Hardware.fma(p, square, -0x1.c78f343980bep-7);
        p = Hardware.fma(p, square, 0x1.683c75ed5a6e7p-6);
        p = Hardware.fma(p, square, -0x1.e9f9c6a673835p-6);
        p = Hardware.fma(p, square, 0x1.2c2e451396984p-5);
        p = Hardware.fma(p, square, -0x1.59a3f29be5faap-5);
        p = Hardware.fma(p, square, 0x1.82dad25b8ac12p-5);
        p = Hardware.fma(p, square, -0x1.ae5e71060525fp-5);
        p = Hardware.fma(p, square, 0x1.e1bba5fad5623p-5);
        p = Hardware.fma(p, square, -0x1.110e511bf37d9p-4);
        p = Hardware.fma(p, square, 0x1.3b13669892af3p-4);
        p = Hardware.fma(p, square, -0x1.745d11ae4b3b3p-4);
        p = Hardware.fma(p, square, 0x1.c71c717fccaa5p-4);
        p = Hardware.fma(p, square, -0x1.249249237f49ap-3);
        p = Hardware.fma(p, square, 0x1.99999999955bp-3);
        p = Hardware.fma(p, square, -0x1.5555555555526p-2);
        return Hardware.opaque(Hardware.fma(t * square, p, t));
    }
}
