package dev.kernelsmith.intrinsic;

/**
 * The GPU's own float instructions, with nothing added.
 *
 * <p>They are faster than their namesakes in {@link Math} and promise less. Accuracy is the device's (WGSL allows
 * {@code sin} an absolute error of 2<sup>-11</sup>), and the result for NaN, an infinity or an argument outside the
 * stated range is unspecified. On the JVM they are computed with {@link Math}.
 */
public final class FastMath {
    private FastMath() {}

    /** {@return the sine of {@code x}, meant for -pi to pi} */
    public static float sin(float x) {
        return (float) Math.sin(x);
    }

    /** {@return the cosine of {@code x}, meant for -pi to pi} */
    public static float cos(float x) {
        return (float) Math.cos(x);
    }

    /** {@return the tangent of {@code x}, meant for -pi to pi} */
    public static float tan(float x) {
        return (float) Math.tan(x);
    }

    /** {@return e to the power {@code x}} */
    public static float exp(float x) {
        return (float) Math.exp(x);
    }

    /** {@return 2 to the power {@code x}} */
    public static float exp2(float x) {
        return (float) Math.pow(2, x);
    }

    /** {@return the natural logarithm of a positive {@code x}} */
    public static float log(float x) {
        return (float) Math.log(x);
    }

    /** {@return the base-2 logarithm of a positive {@code x}} */
    public static float log2(float x) {
        return (float) (Math.log(x) / Math.log(2));
    }

    /** {@return a positive {@code x} to the power {@code y}} */
    public static float pow(float x, float y) {
        return (float) Math.pow(x, y);
    }

    /** {@return the square root of {@code x}} */
    public static float sqrt(float x) {
        return (float) Math.sqrt(x);
    }

    /** {@return one over the square root of a positive {@code x}} */
    public static float inverseSqrt(float x) {
        return (float) (1 / Math.sqrt(x));
    }

    /** {@return the hyperbolic tangent of {@code x}} */
    public static float tanh(float x) {
        return (float) Math.tanh(x);
    }

    /** {@return the smaller of two numbers, neither of them NaN} */
    public static float min(float a, float b) {
        return Math.min(a, b);
    }

    /** {@return the larger of two numbers, neither of them NaN} */
    public static float max(float a, float b) {
        return Math.max(a, b);
    }

    /** {@return {@code a * b + c}, rounded once or twice} */
    public static float fma(float a, float b, float c) {
        return a * b + c;
    }
}
