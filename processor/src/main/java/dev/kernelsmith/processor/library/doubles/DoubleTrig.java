package dev.kernelsmith.processor.library.doubles;

import dev.kernelsmith.processor.library.Hardware;

/** Sine, cosine and tangent. The polynomials are minimax fits on -pi/4 to pi/4. */
final class DoubleTrig {
    private DoubleTrig() {}

    static double sin(double x) {
        return DoubleParts.timesSign(sineAfterTurns(x, 0), x);
    }

    static double cos(double x) {
        return sineAfterTurns(x, 1);
    }

    static double tan(double x) {
        double angle = Hardware.abs(x);
        double rounded = DoubleAngle.roundedTurns(angle);
        double rest = DoubleAngle.rest(angle, rounded);
        int turns = DoubleParts.lowerWord(rounded);
        if (!DoubleParts.isBelow(x, DoubleAngle.SMALL_LIMIT)) {
            if (!DoubleParts.isFinite(x)) {
                return Double.NaN;
            }
            long reduced = DoubleAngle.reduceLarge(x);
            rest = DoubleAngle.unpackRest(reduced);
            turns = DoubleAngle.unpackTurns(reduced);
        }
        double square = rest * rest;
        double cosine = cosineTail(square);
        double p = (sineTail(square) - cosine) / Hardware.fma(square, cosine, 1.0);
        double tangent = Hardware.opaque(Hardware.fma(Hardware.opaque(rest * square), p, rest));
        return DoubleParts.timesSign((turns & 1) == 0 ? tangent : DoubleParts.quotient(-1.0, tangent), x);
    }

    /** The sine of {@code |x|} plus some quarter turns. The sine and the cosine of one angle differ only in the last choice. */
    private static double sineAfterTurns(double x, int extraTurns) {
        if (Hardware.emulatesDoubles()) {
            return sineOfAny(x, extraTurns);
        }
        double angle = Hardware.abs(x);
        double rounded = DoubleAngle.roundedTurns(angle);
        double value = sineOf(DoubleAngle.quickRest(angle, rounded), DoubleParts.lowerWord(rounded) + extraTurns);
        if (!DoubleParts.isBelow(x, DoubleAngle.SMALL_LIMIT)) {
            value = sineOfLarge(x, extraTurns);
        }
        return value;
    }

    private static double sineOfLarge(double x, int extraTurns) {
        long reduced = DoubleAngle.reduceLarge(x);
        double value = sineOf(DoubleAngle.unpackRest(reduced), DoubleAngle.unpackTurns(reduced) + extraTurns);
        return DoubleParts.isFinite(x) ? value : Double.NaN;
    }

    private static double sineOfAny(double x, int extraTurns) {
        double rest;
        int turns;
        if (DoubleParts.isBelow(x, DoubleAngle.SMALL_LIMIT)) {
            double rounded = DoubleAngle.roundedTurns(Hardware.abs(x));
            rest = DoubleAngle.quickRest(Hardware.abs(x), rounded);
            turns = DoubleParts.lowerWord(rounded);
        } else {
            long reduced = DoubleAngle.reduceLarge(x);
            rest = DoubleAngle.unpackRest(reduced);
            turns = DoubleAngle.unpackTurns(reduced);
        }
        double value = sineOf(rest, turns + extraTurns);
        return DoubleParts.isFinite(x) ? value : Double.NaN;
    }

    private static double sineOf(double rest, int turns) {
        double square = rest * rest;
        double sine = Hardware.fma(rest * square, sineTail(square), rest);
        double cosine = Hardware.fma(square, cosineTail(square), 1.0);
        double value = (turns & 1) == 0 ? sine : cosine;
        return DoubleParts.withUpperWord(
                value, DoubleParts.upperWord(value) ^ ((turns << (Integer.SIZE - 2)) & Integer.MIN_VALUE));
    }

    /** {@code (sin(r) - r) / r^3}, from the square of {@code r}. */
    private static double sineTail(double square) {
        double p = 0x1.5d8b574466d47p-33;
        p = Hardware.fma(p, square, -0x1.ae5e4b888efafp-26);
        p = Hardware.fma(p, square, 0x1.71de35552f933p-19);
        p = Hardware.fma(p, square, -0x1.a01a019be924p-13);
        p = Hardware.fma(p, square, 0x1.111111110f73p-7);
        p = Hardware.fma(p, square, -0x1.5555555555548p-3);
        return p;
    }

    /** {@code (cos(r) - 1) / r^2}, from the square of {@code r}. */
    private static double cosineTail(double square) {
        double p = -0x1.8f99ccb31c07p-37;
        p = Hardware.fma(p, square, 0x1.1ee9c33760161p-29);
        p = Hardware.fma(p, square, -0x1.27e4f7cd337bap-22);
        p = Hardware.fma(p, square, 0x1.a01a019c5c3a6p-16);
        p = Hardware.fma(p, square, -0x1.6c16c16c14ep-10);
        p = Hardware.fma(p, square, 0x1.555555555554ap-5);
        return Hardware.fma(p, square, -0.5);
    }
}
