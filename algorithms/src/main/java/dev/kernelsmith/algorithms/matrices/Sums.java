package dev.kernelsmith.algorithms.matrices;

/** An invocation's sums, on their way to {@code result = alpha * sum + beta * result}. */
@SuppressWarnings("ArrayRecordComponent") // A kernel never compares its records.
interface Sums {
    void scale(int i, int j);

    /** As in BLAS, an old element is not read when {@code beta} is 0, so it may be NaN. */
    boolean keepsOld();

    void addOld(int i, int j, int index);

    void store(int i, int j, int index);

    /** Finishes neighbours in a row. All are read before any is written, so that each can be one instruction. */
    static void finish(Sums sums, int i, int j, int index, int count) {
        for (int e = 0; e < count; e++) sums.scale(i, j + e);
        if (sums.keepsOld()) {
            for (int e = 0; e < count; e++) sums.addOld(i, j + e, index + e);
        }
        for (int e = 0; e < count; e++) sums.store(i, j + e, index + e);
    }

    record OfFloats(float[][] values, float alpha, float beta, float[] result) implements Sums {
        @Override
        public void scale(int i, int j) {
            values[i][j] *= alpha;
        }

        @Override
        public boolean keepsOld() {
            return beta != 0;
        }

        @Override
        public void addOld(int i, int j, int index) {
            values[i][j] += beta * result[index];
        }

        @Override
        public void store(int i, int j, int index) {
            result[index] = values[i][j];
        }
    }

    record OfDoubles(double[][] values, double alpha, double beta, double[] result) implements Sums {
        @Override
        public void scale(int i, int j) {
            values[i][j] *= alpha;
        }

        @Override
        public boolean keepsOld() {
            return beta != 0;
        }

        @Override
        public void addOld(int i, int j, int index) {
            values[i][j] += beta * result[index];
        }

        @Override
        public void store(int i, int j, int index) {
            result[index] = values[i][j];
        }
    }
}
