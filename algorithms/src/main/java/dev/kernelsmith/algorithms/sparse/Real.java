package dev.kernelsmith.algorithms.sparse;

import dev.kernelsmith.intrinsic.Workgroup;

/** A float or a double, so that the product is written once for both. */
interface Real<R extends Real<R>> {
    R plus(R other);

    R times(R other);

    R zero();

    boolean isZero();

    R workgroupSum();

    /** Stores its bits in one word or two. */
    void store(int[] words, int at);

    /** {@return the number of this type that {@link #store} has left there} */
    R load(int[] words, int at);

    /** An array of such numbers. */
    interface Array<R extends Real<R>> {
        R get(int index);

        void set(int index, R value);
    }

    record OfFloat(float value) implements Real<OfFloat> {
        @Override
        public OfFloat plus(OfFloat other) {
            return new OfFloat(value + other.value);
        }

        @Override
        public OfFloat times(OfFloat other) {
            return new OfFloat(value * other.value);
        }

        @Override
        public OfFloat zero() {
            return new OfFloat(0);
        }

        @Override
        public boolean isZero() {
            return value == 0;
        }

        @Override
        public OfFloat workgroupSum() {
            return new OfFloat(Workgroup.sum(value));
        }

        @Override
        public void store(int[] words, int at) {
            words[at] = Float.floatToRawIntBits(value);
        }

        @Override
        public OfFloat load(int[] words, int at) {
            return new OfFloat(Float.intBitsToFloat(words[at]));
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It only lends the array a type.
    record FloatArray(float[] values) implements Array<OfFloat> {
        @Override
        public OfFloat get(int index) {
            return new OfFloat(values[index]);
        }

        @Override
        public void set(int index, OfFloat value) {
            values[index] = value.value();
        }
    }

    record OfDouble(double value) implements Real<OfDouble> {
        @Override
        public OfDouble plus(OfDouble other) {
            return new OfDouble(value + other.value);
        }

        @Override
        public OfDouble times(OfDouble other) {
            return new OfDouble(value * other.value);
        }

        @Override
        public OfDouble zero() {
            return new OfDouble(0);
        }

        @Override
        public boolean isZero() {
            return value == 0;
        }

        @Override
        public OfDouble workgroupSum() {
            return new OfDouble(Workgroup.sum(value));
        }

        @Override
        public void store(int[] words, int at) {
            long bits = Double.doubleToRawLongBits(value);
            words[at] = (int) bits;
            words[at + 1] = (int) (bits >> 32);
        }

        @Override
        public OfDouble load(int[] words, int at) {
            return new OfDouble(
                    Double.longBitsToDouble(Integer.toUnsignedLong(words[at]) | ((long) words[at + 1] << 32)));
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It only lends the array a type.
    record DoubleArray(double[] values) implements Array<OfDouble> {
        @Override
        public OfDouble get(int index) {
            return new OfDouble(values[index]);
        }

        @Override
        public void set(int index, OfDouble value) {
            values[index] = value.value();
        }
    }
}
