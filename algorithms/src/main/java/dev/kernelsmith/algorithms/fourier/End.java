package dev.kernelsmith.algorithms.fourier;

/**
 * Where a {@link Pass} loads its values, or stores them. All counts are in values, which are complex unless the form is real.
 *
 * @param start the place of the first signal in the buffer
 * @param pitch from one signal to the next
 * @param length the values of a signal that are in the buffer. Those beyond are not stored, and load as zeros if there are factors.
 * @param stride from one value of a line to the next
 * @param factors the place in the table of factors from which a signal's values are multiplied, or {@link #NO_FACTORS}
 */
record End(Form form, int start, int pitch, int length, int stride, int factors) {
    static final int NO_FACTORS = -1;

    /** What a buffer holds of a signal. */
    enum Form {
        COMPLEX,
        /** Only the real parts. */
        REAL,
        /** The first half of the spectrum of a real signal, whose other half is its conjugate mirror image. */
        HALF
    }
}
