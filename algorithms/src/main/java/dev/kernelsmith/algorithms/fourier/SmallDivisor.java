package dev.kernelsmith.algorithms.fourier;

/** Divides by a multiplication. It is exact where the product of dividend and divisor is below 2<sup>20</sup>. */
record SmallDivisor(int reciprocal) {
    private static final int BITS = 20;

    /** If a device's quotient is a few ULP off, the reciprocal is still not too small, and not too large by more than 1. */
    static SmallDivisor of(int divisor) {
        return new SmallDivisor((int) ((float) (1 << BITS) / divisor) + 1);
    }

    int divide(int dividend) {
        return (dividend * reciprocal) >> BITS;
    }
}
