package dev.kernelsmith.algorithms.fourier;

/** The arithmetic that the transforms need, so that they are written once for floats and for doubles. */
interface Complex<C extends Complex<C>> {
    C plus(C other);

    C minus(C other);

    C times(C other);

    /** {@return the product of the real parts, and that of the imaginary parts} */
    C timesParts(C other);

    C timesWhole(int factor);

    C conjugate();

    /** {@return the product with -i} */
    C turned();

    /** {@return {@code plus(other.turned())}} WGSL would spend an instruction on that negation. */
    C plusTurned(C other);

    C minusTurned(C other);

    /** {@return the real part, as both parts} */
    C realTwice();

    C imaginaryTwice();

    /** {@return this number's imaginary part, with the other's real part} */
    C withReal(C other);

    /** {@return a number of this precision} The parts must be known at build time, or the kernel would need doubles. */
    C constant(double real, double imaginary);

    /** {@return how many terms of the series of sine and cosine reach this precision, up to an eighth of a turn} */
    int seriesTerms();
}
