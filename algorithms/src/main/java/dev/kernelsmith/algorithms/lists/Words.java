package dev.kernelsmith.algorithms.lists;

/**
 * An array whose elements are seen as integers of one or two 32-bit words, so that a kernel on narrow elements needs no
 * longs. Floats and doubles are seen as the integers of their {@link FloatOrder}.
 */
@SuppressWarnings("ArrayRecordComponent") // They are views, and never compared.
interface Words {
    int length();

    boolean isWide();

    int low(int index);

    /** {@return the upper word, or 0 if the elements have none} */
    int high(int index);

    void set(int index, int low, int high);

    static long join(int low, int high) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    record OfInts(int[] array) implements Words {
        @Override
        public int length() {
            return array.length;
        }

        @Override
        public boolean isWide() {
            return false;
        }

        @Override
        public int low(int index) {
            return array[index];
        }

        @Override
        public int high(int index) {
            return 0;
        }

        @Override
        public void set(int index, int low, int high) {
            array[index] = low;
        }
    }

    record OfLongs(long[] array) implements Words {
        @Override
        public int length() {
            return array.length;
        }

        @Override
        public boolean isWide() {
            return true;
        }

        @Override
        public int low(int index) {
            return (int) array[index];
        }

        @Override
        public int high(int index) {
            return (int) (array[index] >>> Integer.SIZE);
        }

        @Override
        public void set(int index, int low, int high) {
            array[index] = Words.join(low, high);
        }
    }

    record OfFloats(float[] array) implements Words {
        @Override
        public int length() {
            return array.length;
        }

        @Override
        public boolean isWide() {
            return false;
        }

        @Override
        public int low(int index) {
            return FloatOrder.key(array[index]);
        }

        @Override
        public int high(int index) {
            return 0;
        }

        @Override
        public void set(int index, int low, int high) {
            array[index] = FloatOrder.value(low);
        }
    }

    record OfDoubles(double[] array) implements Words {
        @Override
        public int length() {
            return array.length;
        }

        @Override
        public boolean isWide() {
            return true;
        }

        @Override
        public int low(int index) {
            return (int) FloatOrder.key(array[index]);
        }

        @Override
        public int high(int index) {
            return (int) (FloatOrder.key(array[index]) >>> Integer.SIZE);
        }

        @Override
        public void set(int index, int low, int high) {
            array[index] = FloatOrder.value(Words.join(low, high));
        }
    }
}
