package dev.kernelsmith.algorithms;

/**
 * A sparse matrix of floats in compressed sparse row form, for {@link SparseMatrices} and for your own kernels. It keeps
 * the arrays that it is given. Within a row the columns may be in any order, and may repeat.
 *
 * @param columns the width of the matrix
 * @param rowStart where each row's entries start, and then their total. It starts with 0 and never falls.
 * @param column each entry's column
 * @param value each entry's value
 */
@SuppressWarnings("ArrayRecordComponent") // The arrays are what goes to the device.
public record FloatCsr(int columns, int[] rowStart, int[] column, float[] value) {
    /** {@return the height of the matrix} */
    public int rows() {
        return rowStart.length - 1;
    }
}
