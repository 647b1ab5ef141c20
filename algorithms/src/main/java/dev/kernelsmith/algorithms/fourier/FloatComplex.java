package dev.kernelsmith.algorithms.fourier;

/** A complex number of floats. */
record FloatComplex(float re, float im) implements Complex<FloatComplex> {
    /** Pairs of floats. */
    @SuppressWarnings("ArrayRecordComponent") // It only lends the array a type.
    record Array(float[] parts) implements ComplexArray<FloatComplex> {
        @Override
        public FloatComplex get(int index) {
            return new FloatComplex(parts[2 * index], parts[2 * index + 1]);
        }

        @Override
        public void set(int index, FloatComplex value) {
            parts[2 * index] = value.re;
            parts[2 * index + 1] = value.im;
        }

        @Override
        public FloatComplex withPart(int element, FloatComplex value, boolean imaginary) {
            return imaginary ? new FloatComplex(value.re, parts[element]) : new FloatComplex(parts[element], value.im);
        }

        @Override
        public void setPart(int element, FloatComplex value, boolean imaginary) {
            parts[element] = imaginary ? value.im : value.re;
        }
    }

    @Override
    public FloatComplex plus(FloatComplex other) {
        return new FloatComplex(re + other.re, im + other.im);
    }

    @Override
    public FloatComplex minus(FloatComplex other) {
        return new FloatComplex(re - other.re, im - other.im);
    }

    @Override
    public FloatComplex times(FloatComplex other) {
        return new FloatComplex(re * other.re - im * other.im, re * other.im + im * other.re);
    }

    @Override
    public FloatComplex timesParts(FloatComplex other) {
        return new FloatComplex(re * other.re, im * other.im);
    }

    @Override
    public FloatComplex timesWhole(int factor) {
        return new FloatComplex(re * factor, im * factor);
    }

    @Override
    public FloatComplex conjugate() {
        return new FloatComplex(re, -im);
    }

    @Override
    public FloatComplex turned() {
        return new FloatComplex(im, -re);
    }

    @Override
    public FloatComplex plusTurned(FloatComplex other) {
        return new FloatComplex(re + other.im, im - other.re);
    }

    @Override
    public FloatComplex minusTurned(FloatComplex other) {
        return new FloatComplex(re - other.im, im + other.re);
    }

    @Override
    public FloatComplex realTwice() {
        return new FloatComplex(re, re);
    }

    @Override
    public FloatComplex imaginaryTwice() {
        return new FloatComplex(im, im);
    }

    @Override
    public FloatComplex withReal(FloatComplex other) {
        return new FloatComplex(other.re, im);
    }

    @Override
    public FloatComplex constant(double real, double imaginary) {
        return new FloatComplex((float) real, (float) imaginary);
    }

    @Override
    public int seriesTerms() {
        return 6;
    }
}
