package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.intrinsic.Workgroup;

/** The products of a matrix's elements with a vector's, which an invocation adds to one sum for each of its rows. */
@SuppressWarnings("ArrayRecordComponent") // A kernel never compares its records.
interface Terms {
    /**
     * Adds those of neighbouring columns.
     *
     * @param index that of the first one's element in the matrix
     */
    void add(int slot, int row, int column, int index, int count);

    /** Replaces a sum with the workgroup's. */
    void total(int slot);

    /** The value of a matrix's element. */
    interface Weights {
        float at(int index);
    }

    /** What a run of elements is multiplied by. */
    interface Scales {
        float at(int row, int column);
    }

    record OfFloats(Weights weights, Scales scales, float[] x, float[][] sums) implements Terms {
        @Override
        public void add(int slot, int row, int column, int index, int count) {
            float sum = weights.at(index) * x[column];
            for (int e = 1; e < count; e++) sum += weights.at(index + e) * x[column + e];
            sums[slot][0] += scales.at(row, column) * sum;
        }

        @Override
        public void total(int slot) {
            sums[slot][0] = Workgroup.sum(sums[slot][0]);
        }
    }

    record OfDoubles(double[] a, double[] x, double[][] sums) implements Terms {
        @Override
        public void add(int slot, int row, int column, int index, int count) {
            for (int e = 0; e < count; e++) sums[slot][0] += a[index + e] * x[column + e];
        }

        @Override
        public void total(int slot) {
            sums[slot][0] = Workgroup.sum(sums[slot][0]);
        }
    }
}
