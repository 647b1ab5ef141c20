package dev.kernelsmith.examples.solver;

import java.util.Arrays;

/**
 * A square sparse matrix, row after row.
 *
 * @param rowStart where each row's entries begin, and then where the last one's end
 */
@SuppressWarnings("ArrayRecordComponent")
public record Csr(int[] rowStart, int[] column, double[] value) {
    /** Returns Poisson's equation on a square mesh with so many points along a side, which is held at zero around them. */
    public static Csr mesh(int side) {
        int rows = side * side;
        int entries = 5 * rows - 4 * side;
        Csr mesh = new Csr(new int[rows + 1], new int[entries], new double[entries]);
        int next = 0;
        for (int row = 0; row < rows; row++) {
            int left = row % side == 0 ? -1 : row - 1;
            int right = row % side == side - 1 ? -1 : row + 1;
            for (int point : new int[] {row - side, left, row, right, row + side}) {
                if (point < 0 || point >= rows) continue;
                mesh.column[next] = point;
                mesh.value[next++] = point == row ? 4 : -1;
            }
            mesh.rowStart[row + 1] = next;
        }
        return mesh;
    }

    public int rows() {
        return rowStart.length - 1;
    }

    /** Returns one element of this matrix times a vector, in a kernel or in plain Java. */
    public double times(int row, double[] vector) {
        double sum = 0;
        int end = rowStart[row + 1];
        for (int entry = rowStart[row]; entry < end; entry++) sum += value[entry] * vector[column[entry]];
        return sum;
    }

    /** Returns an element, given that each row's columns are in order. */
    double at(int row, int wanted) {
        int entry = Arrays.binarySearch(column, rowStart[row], rowStart[row + 1], wanted);
        return entry < 0 ? 0 : value[entry];
    }
}
