package dev.kernelsmith.algorithms.fourier;

/** An array of floats or doubles, seen as complex numbers. */
interface ComplexArray<C extends Complex<C>> {
    /** {@return the number whose parts are the elements {@code 2 * index} and {@code 2 * index + 1}} */
    C get(int index);

    void set(int index, C value);

    /** {@return a number with one of its parts replaced by a single element} */
    C withPart(int element, C value, boolean imaginary);

    /** Stores one part of a number in a single element. */
    void setPart(int element, C value, boolean imaginary);
}
