package dev.kernelsmith.algorithms.lists;

import dev.kernelsmith.intrinsic.Workgroup;

/**
 * A number of any of the four types, so that a kernel's body can be generic. The records cost nothing on a GPU.
 *
 * @param <T> the record itself
 */
interface Value<T extends Value<T>> {
    T plus(T other);

    T times(T other);

    T min(T other);

    T max(T other);

    T workgroupSum();

    T workgroupMin();

    T workgroupMax();

    T workgroupExclusiveSum();

    /** {@return the greatest number of this type, which leaves a minimum alone} */
    T greatest();

    /** {@return the least number of this type} */
    T least();

    /** {@return the number of 32-bit words in this type} */
    int words();

    /** {@return one word of the bits, counted from the lowest} */
    int word(int index);

    /** {@return the number of this type that has these words} */
    T withWords(int low, int high);

    /** A setter of an array's elements. */
    interface Sink<T> {
        void set(int index, T value);
    }

    record OfInt(int value) implements Value<OfInt> {
        @Override
        public OfInt plus(OfInt other) {
            return new OfInt(value + other.value);
        }

        @Override
        public OfInt times(OfInt other) {
            return new OfInt(value * other.value);
        }

        @Override
        public OfInt min(OfInt other) {
            return new OfInt(Math.min(value, other.value));
        }

        @Override
        public OfInt max(OfInt other) {
            return new OfInt(Math.max(value, other.value));
        }

        @Override
        public OfInt workgroupSum() {
            return new OfInt(Workgroup.sum(value));
        }

        @Override
        public OfInt workgroupMin() {
            return new OfInt(Workgroup.min(value));
        }

        @Override
        public OfInt workgroupMax() {
            return new OfInt(Workgroup.max(value));
        }

        @Override
        public OfInt workgroupExclusiveSum() {
            return new OfInt(Workgroup.exclusiveSum(value));
        }

        @Override
        public OfInt greatest() {
            return new OfInt(Integer.MAX_VALUE);
        }

        @Override
        public OfInt least() {
            return new OfInt(Integer.MIN_VALUE);
        }

        @Override
        public int words() {
            return 1;
        }

        @Override
        public int word(int index) {
            return value;
        }

        @Override
        public OfInt withWords(int low, int high) {
            return new OfInt(low);
        }
    }

    record OfLong(long value) implements Value<OfLong> {
        @Override
        public OfLong plus(OfLong other) {
            return new OfLong(value + other.value);
        }

        @Override
        public OfLong times(OfLong other) {
            return new OfLong(value * other.value);
        }

        @Override
        public OfLong min(OfLong other) {
            return new OfLong(Math.min(value, other.value));
        }

        @Override
        public OfLong max(OfLong other) {
            return new OfLong(Math.max(value, other.value));
        }

        @Override
        public OfLong workgroupSum() {
            return new OfLong(Workgroup.sum(value));
        }

        @Override
        public OfLong workgroupMin() {
            return new OfLong(Workgroup.min(value));
        }

        @Override
        public OfLong workgroupMax() {
            return new OfLong(Workgroup.max(value));
        }

        @Override
        public OfLong workgroupExclusiveSum() {
            return new OfLong(Workgroup.exclusiveSum(value));
        }

        @Override
        public OfLong greatest() {
            return new OfLong(Long.MAX_VALUE);
        }

        @Override
        public OfLong least() {
            return new OfLong(Long.MIN_VALUE);
        }

        @Override
        public int words() {
            return 2;
        }

        @Override
        public int word(int index) {
            return (int) (value >>> (index * Integer.SIZE));
        }

        @Override
        public OfLong withWords(int low, int high) {
            return new OfLong(Words.join(low, high));
        }
    }

    record OfFloat(float value) implements Value<OfFloat> {
        @Override
        public OfFloat plus(OfFloat other) {
            return new OfFloat(value + other.value);
        }

        @Override
        public OfFloat times(OfFloat other) {
            return new OfFloat(value * other.value);
        }

        @Override
        public OfFloat min(OfFloat other) {
            return new OfFloat(Math.min(value, other.value));
        }

        @Override
        public OfFloat max(OfFloat other) {
            return new OfFloat(Math.max(value, other.value));
        }

        @Override
        public OfFloat workgroupSum() {
            return new OfFloat(Workgroup.sum(value));
        }

        @Override
        public OfFloat workgroupMin() {
            return new OfFloat(Workgroup.min(value));
        }

        @Override
        public OfFloat workgroupMax() {
            return new OfFloat(Workgroup.max(value));
        }

        @Override
        public OfFloat workgroupExclusiveSum() {
            return new OfFloat(Workgroup.exclusiveSum(value));
        }

        @Override
        public OfFloat greatest() {
            return new OfFloat(Float.POSITIVE_INFINITY);
        }

        @Override
        public OfFloat least() {
            return new OfFloat(Float.NEGATIVE_INFINITY);
        }

        @Override
        public int words() {
            return 1;
        }

        @Override
        public int word(int index) {
            return Float.floatToRawIntBits(value);
        }

        @Override
        public OfFloat withWords(int low, int high) {
            return new OfFloat(Float.intBitsToFloat(low));
        }
    }

    record OfDouble(double value) implements Value<OfDouble> {
        @Override
        public OfDouble plus(OfDouble other) {
            return new OfDouble(value + other.value);
        }

        @Override
        public OfDouble times(OfDouble other) {
            return new OfDouble(value * other.value);
        }

        @Override
        public OfDouble min(OfDouble other) {
            return new OfDouble(Math.min(value, other.value));
        }

        @Override
        public OfDouble max(OfDouble other) {
            return new OfDouble(Math.max(value, other.value));
        }

        @Override
        public OfDouble workgroupSum() {
            return new OfDouble(Workgroup.sum(value));
        }

        @Override
        public OfDouble workgroupMin() {
            return new OfDouble(Workgroup.min(value));
        }

        @Override
        public OfDouble workgroupMax() {
            return new OfDouble(Workgroup.max(value));
        }

        @Override
        public OfDouble workgroupExclusiveSum() {
            return new OfDouble(Workgroup.exclusiveSum(value));
        }

        @Override
        public OfDouble greatest() {
            return new OfDouble(Double.POSITIVE_INFINITY);
        }

        @Override
        public OfDouble least() {
            return new OfDouble(Double.NEGATIVE_INFINITY);
        }

        @Override
        public int words() {
            return 2;
        }

        @Override
        public int word(int index) {
            return (int) (Double.doubleToRawLongBits(value) >>> (index * Integer.SIZE));
        }

        @Override
        public OfDouble withWords(int low, int high) {
            return new OfDouble(Double.longBitsToDouble(Words.join(low, high)));
        }
    }
}
