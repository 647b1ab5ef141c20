package dev.kernelsmith.algorithms.fourier;

/** A complex number of doubles. */
record DoubleComplex(double re, double im) implements Complex<DoubleComplex> {
    /** Pairs of doubles. */
    @SuppressWarnings("ArrayRecordComponent") // It only lends the array a type.
    record Array(double[] parts) implements ComplexArray<DoubleComplex> {
        @Override
        public DoubleComplex get(int index) {
            return new DoubleComplex(parts[2 * index], parts[2 * index + 1]);
        }

        @Override
        public void set(int index, DoubleComplex value) {
            parts[2 * index] = value.re;
            parts[2 * index + 1] = value.im;
        }

        @Override
        public DoubleComplex withPart(int element, DoubleComplex value, boolean imaginary) {
            return imaginary
                    ? new DoubleComplex(value.re, parts[element])
                    : new DoubleComplex(parts[element], value.im);
        }

        @Override
        public void setPart(int element, DoubleComplex value, boolean imaginary) {
            parts[element] = imaginary ? value.im : value.re;
        }
    }

    @Override
    public DoubleComplex plus(DoubleComplex other) {
        return new DoubleComplex(re + other.re, im + other.im);
    }

    @Override
    public DoubleComplex minus(DoubleComplex other) {
        return new DoubleComplex(re - other.re, im - other.im);
    }

    @Override
    public DoubleComplex times(DoubleComplex other) {
        return new DoubleComplex(re * other.re - im * other.im, re * other.im + im * other.re);
    }

    @Override
    public DoubleComplex timesParts(DoubleComplex other) {
        return new DoubleComplex(re * other.re, im * other.im);
    }

    @Override
    public DoubleComplex timesWhole(int factor) {
        return new DoubleComplex(re * factor, im * factor);
    }

    @Override
    public DoubleComplex conjugate() {
        return new DoubleComplex(re, -im);
    }

    @Override
    public DoubleComplex turned() {
        return new DoubleComplex(im, -re);
    }

    @Override
    public DoubleComplex plusTurned(DoubleComplex other) {
        return new DoubleComplex(re + other.im, im - other.re);
    }

    @Override
    public DoubleComplex minusTurned(DoubleComplex other) {
        return new DoubleComplex(re - other.im, im + other.re);
    }

    @Override
    public DoubleComplex realTwice() {
        return new DoubleComplex(re, re);
    }

    @Override
    public DoubleComplex imaginaryTwice() {
        return new DoubleComplex(im, im);
    }

    @Override
    public DoubleComplex withReal(DoubleComplex other) {
        return new DoubleComplex(other.re, im);
    }

    @Override
    public DoubleComplex constant(double real, double imaginary) {
        return new DoubleComplex(real, imaginary);
    }

    @Override
    public int seriesTerms() {
        return 9;
    }
}
