package dev.kernelsmith.processor.library.floats;

import dev.kernelsmith.processor.library.Hardware;

/** The exponential and hyperbolic functions, from {@code e^x = 2^k e^r} with {@code |r| <= ln(2) / 2}. */
final class FloatExp {
    /** The leading bits of ln(2), few enough for an exact product with any exponent or {@link FloatParts#high} part. */
    static final float LN2_HIGH = 0x1.62ep-1f;

    static final float LN2_LOW = 0x1.0bfbe8p-15f;
    static final float LN2 = 0x1.62e43p-1f;
    static final float LOG2_E = 0x1.715476p0f;

    /** The end of the range of {@link #tanhNearZero}. */
    static final float TANH_NEAR_LIMIT = 0.625f;

    /** Below this, {@code e^x} and {@code e^-x} are normal numbers, and so are their halves. */
    private static final float NORMAL_LIMIT = 86.0f;

    /** From here on, every result has overflowed or is zero. */
    private static final float SATURATED = 128.0f;

    /** From here on, {@code e^-x} is lost beside 1. */
    private static final float NEGLIGIBLE = 18.0f;

    private FloatExp() {}

    static float exp(float x) {
        if (Hardware.hasSpecifiedFloats()) {
            return SpecifiedFloats.exp(x);
        }
        return scaledExp(x, 0);
    }

    static float expm1(float x) {
        if (!FloatParts.isBelow(x, NEGLIGIBLE)) {
            return exp(x) - 1;
        }
        float rounded = Hardware.opaque(Hardware.fma(x, LOG2_E, FloatParts.ROUNDER));
        float power = FloatParts.unscaled(Float.floatToRawIntBits(1.0f), -integerIn(rounded));
        float minusK = Hardware.opaque(FloatParts.ROUNDER - rounded);
        float high = Hardware.opaque(Hardware.fma(minusK, LN2_HIGH, x));
        float r = Hardware.fma(minusK, LN2_LOW, high);
        float low = Hardware.opaque(Hardware.fma(r * r, tail(r), minusK * LN2_LOW));
        float result = Hardware.fma(power, low, Hardware.opaque(Hardware.fma(power, high, Hardware.opaque(power - 1))));
        return FloatParts.isBelow(x, 0x1.0p-60f) ? x : result;
    }

    static float sinh(float x) {
        float a = Hardware.abs(x);
        if (FloatParts.isBelow(a, 1.0f)) {
            float square = a * a;
            float p = 0x1.ab4216p-13f;
            p = Hardware.fma(p, square, 0x1.10f75ep-7f);
            p = Hardware.fma(p, square, 0x1.555598p-3f);
            return FloatParts.timesSign(Hardware.fma(a * square, p, a), x);
        }
        float half = scaledExp(a, -1);
        return FloatParts.timesSign(FloatParts.isBelow(a, NEGLIGIBLE) ? half - 0.25f / half : half, x);
    }

    static float cosh(float x) {
        float half = scaledExp(Hardware.abs(x), -1);
        return FloatParts.isBelow(x, NEGLIGIBLE) ? half + 0.25f / half : half;
    }

    static float tanh(float x) {
        if (Hardware.hasSpecifiedFloats()) {
            return SpecifiedFloats.tanh(x);
        }
        float a = Hardware.abs(x);
        float near = tanhNearZero(a);
        float twice = 2 * Hardware.min(a, NEGLIGIBLE);
        float rounded = Hardware.opaque(Hardware.fma(twice, LOG2_E, FloatParts.ROUNDER));
        float exp = FloatParts.unscaled(Float.floatToRawIntBits(expOfRest(twice, rounded)), -integerIn(rounded));
        float far = 1 - 2 / (exp + 1);
        return FloatParts.isNaN(x) ? x : FloatParts.timesSign(a < TANH_NEAR_LIMIT ? near : far, x);
    }

    static float tanhNearZero(float a) {
        float square = a * a;
        float p = -0x1.750ce8p-8f;
        p = Hardware.fma(p, square, 0x1.51f8dp-6f);
        p = Hardware.fma(p, square, -0x1.b835a4p-5f);
        p = Hardware.fma(p, square, 0x1.1106f6p-3f);
        p = Hardware.fma(p, square, -0x1.555532p-2f);
        return Hardware.fma(a * square, p, a);
    }

    /** The integer that was added to {@link FloatParts#ROUNDER}. */
    static int integerIn(float rounded) {
        return Float.floatToRawIntBits(rounded) - Float.floatToRawIntBits(FloatParts.ROUNDER);
    }

    /** {@code e^x 2^n}, for an {@code n} of 0 or -1. */
    private static float scaledExp(float x, int n) {
        float rounded = Hardware.opaque(Hardware.fma(x, LOG2_E, FloatParts.ROUNDER));
        float significand = expOfRest(x, rounded);
        int exponent = integerIn(rounded) + n;
        float value =
                Float.intBitsToFloat(Float.floatToRawIntBits(significand) + (exponent << FloatParts.FRACTION_BITS));
        if (!FloatParts.isBelow(x, NORMAL_LIMIT)) {
            value = scaledExpLarge(x, significand, exponent);
        }
        return value;
    }

    private static float scaledExpLarge(float x, float significand, int exponent) {
        if (FloatParts.isBelow(x, SATURATED)) {
            return FloatParts.scale(significand, exponent);
        }
        if (FloatParts.isNaN(x)) {
            return x;
        }
        return FloatParts.hasSignBit(x) ? 0 : Float.POSITIVE_INFINITY;
    }

    private static float expOfRest(float x, float rounded) {
        float minusK = Hardware.opaque(FloatParts.ROUNDER - rounded);
        float r = Hardware.fma(minusK, LN2_LOW, Hardware.opaque(Hardware.fma(minusK, LN2_HIGH, x)));
        return Hardware.fma(Hardware.fma(tail(r), r, 1.0f), r, 1.0f);
    }

    /** {@code (e^r - 1 - r) / r^2}. */
    private static float tail(float r) {
        float p = 0x1.6ab82ep-10f;
        p = Hardware.fma(p, r, 0x1.11e4a2p-7f);
        p = Hardware.fma(p, r, 0x1.5557aep-5f);
        p = Hardware.fma(p, r, 0x1.55552p-3f);
        p = Hardware.fma(p, r, 0x1.fffffep-2f);
        return p;
    }
}
