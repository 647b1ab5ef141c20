package dev.kernelsmith.processor.library;

/**
 * The device's own instructions. The compiler replaces each call, so these bodies run only in tests.
 *
 * <p>On a device {@code min} and {@code max} are unspecified for NaN and signed zeros, {@code toInt} and {@code toLong}
 * outside their ranges, and the roots and transcendentals are a few ULP off or worse.
 */
public final class Hardware {
    private Hardware() {}

    /** Makes the launch fault at the user's line. On a device the code after the call still runs. */
    public static void fault(String message) {
        throw new ArithmeticException(message);
    }

    /** Whether the device's own quotients and roots of doubles may differ from Java's. */
    public static boolean mayMisroundDoubles() {
        return true;
    }

    /** Whether doubles are computed in integers. A second copy of a polynomial then costs more than a branch before it. */
    public static boolean emulatesDoubles() {
        return false;
    }

    /** Whether the device's instructions keep the promises that {@code SpecifiedFloats} lists. */
    public static boolean hasSpecifiedFloats() {
        return false;
    }

    /** Rounds {@code x} here, and hides where it came from, so that nothing is fused or reordered across the call. */
    public static float opaque(float x) {
        return x;
    }

    /** {@code a * b + c}, which a device may round once or twice. */
    public static float fma(float a, float b, float c) {
        return a * b + c;
    }

    public static float abs(float x) {
        return Math.abs(x);
    }

    public static float floor(float x) {
        return (float) Math.floor(x);
    }

    public static float ceil(float x) {
        return (float) Math.ceil(x);
    }

    public static float rint(float x) {
        return (float) Math.rint(x);
    }

    public static float sqrt(float x) {
        return (float) Math.sqrt(x);
    }

    public static float min(float a, float b) {
        return Math.min(a, b);
    }

    public static float max(float a, float b) {
        return Math.max(a, b);
    }

    public static int toInt(float x) {
        return (int) x;
    }

    public static long toLong(float x) {
        return (long) x;
    }

    /** Rounds {@code x} here, and hides where it came from, so that nothing is fused or reordered across the call. */
    public static double opaque(double x) {
        return x;
    }

    /** {@code a * b + c}, which a device may round once or twice. */
    public static double fma(double a, double b, double c) {
        return a * b + c;
    }

    public static double abs(double x) {
        return Math.abs(x);
    }

    public static double floor(double x) {
        return Math.floor(x);
    }

    public static double ceil(double x) {
        return Math.ceil(x);
    }

    /** Only for numbers below 2<sup>24</sup>, and the sign of a zero may be lost. */
    public static double rint(double x) {
        return Math.rint(x);
    }

    public static double sqrt(double x) {
        return Math.sqrt(x);
    }

    public static double min(double a, double b) {
        return Math.min(a, b);
    }

    public static double max(double a, double b) {
        return Math.max(a, b);
    }

    public static int toInt(double x) {
        return (int) x;
    }

    public static long toLong(double x) {
        return (long) x;
    }

    public static float inverseSqrt(float x) {
        return (float) (1 / Math.sqrt(x));
    }

    public static float exp2(float x) {
        return (float) Math.pow(2, x);
    }

    public static float log2(float x) {
        return (float) (Math.log(x) / Math.log(2));
    }

    public static float sin(float x) {
        return (float) Math.sin(x);
    }

    public static float cos(float x) {
        return (float) Math.cos(x);
    }

    /** Like {@link #upperWord}, only for the package {@code emulation}. */
    public static long joinWords(int low, int high) {
        return ((long) high << Integer.SIZE) | Integer.toUnsignedLong(low);
    }

    public static int upperWord(long x) {
        return (int) (x >> Integer.SIZE);
    }

    public static boolean unsignedLess(int a, int b) {
        return Integer.compareUnsigned(a, b) < 0;
    }

    public static int divideUnsigned(int a, int b) {
        return Integer.divideUnsigned(a, b);
    }

    public static int remainderUnsigned(int a, int b) {
        return Integer.remainderUnsigned(a, b);
    }

    public static boolean unsignedLess(long a, long b) {
        return Long.compareUnsigned(a, b) < 0;
    }

    public static long divideUnsigned(long a, long b) {
        return Long.divideUnsigned(a, b);
    }

    public static long remainderUnsigned(long a, long b) {
        return Long.remainderUnsigned(a, b);
    }
}
