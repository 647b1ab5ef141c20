package dev.kernelsmith.algorithms.sparse;

import static dev.kernelsmith.algorithms.sparse.Rows.GROUP;
import static dev.kernelsmith.algorithms.sparse.Rows.ITEMS;
import static dev.kernelsmith.algorithms.sparse.Rows.TILE;

import dev.kernelsmith.algorithms.sparse.Real.DoubleArray;
import dev.kernelsmith.algorithms.sparse.Real.FloatArray;
import dev.kernelsmith.algorithms.sparse.Real.OfDouble;
import dev.kernelsmith.algorithms.sparse.Real.OfFloat;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;

/**
 * Multiplies the entries of a tile, and sums them by rows. Shared memory holds the products, then the sums of their
 * runs of {@code RUN}, and then the sums of such runs of those. So a row of any length is the sum of a few numbers.
 */
final class TileProducts {
    private static final int RUN = 8;
    private static final int LONG_RUN = RUN * RUN;
    private static final int RUNS = TILE / RUN;
    private static final int LONG_RUNS = TILE / LONG_RUN;
    private static final int BANKS = 32;
    private static final int SUMS = (TILE + RUNS + LONG_RUNS) * (BANKS + 1) / BANKS;

    private TileProducts() {}

    @Kernel(workgroupSize = GROUP)
    static void tilesOfFloats(
            @LocalId int lane,
            @WorkgroupId int tile,
            @Shared(SUMS) float[] sums,
            float alpha,
            int[] rowStart,
            int[] column,
            float[] value,
            float[] x,
            float beta,
            float[] y,
            int[] carries) {
        Rows rows = Rows.of(lane, tile, rowStart, column.length);
        multiply(lane, rows, column, new FloatArray(value), new FloatArray(x), new FloatArray(sums));
        sumRows(lane, tile, rows, rowStart, new FloatArray(sums), new OfFloat(alpha), new OfFloat(beta), new FloatArray(y), carries);
    }

    @Kernel(workgroupSize = GROUP)
    static void tilesOfDoubles(
            @LocalId int lane,
            @WorkgroupId int tile,
            @Shared(SUMS) double[] sums,
            double alpha,
            int[] rowStart,
            int[] column,
            double[] value,
            double[] x,
            double beta,
            double[] y,
            int[] carries) {
        Rows rows = Rows.of(lane, tile, rowStart, column.length);
        multiply(lane, rows, column, new DoubleArray(value), new DoubleArray(x), new DoubleArray(sums));
        sumRows(lane, tile, rows, rowStart, new DoubleArray(sums), new OfDouble(alpha), new OfDouble(beta), new DoubleArray(y), carries);
    }

    /** Leaves gaps, so that invocations whose runs or rows are a power of two apart use different banks. */
    private static int padded(int place) {
        return place + (place >> 5);
    }

    private static <R extends Real<R>, A extends Real.Array<R>> void multiply(
            int lane, Rows rows, int[] column, A value, A x, A sums) {
        if (rows.entries() == 0) return;
        // Past the end an invocation repeats the last entry, so that no branch keeps the loads apart.
        for (int item = 0; item < ITEMS; item++) {
            int entry = rows.firstEntry() + Math.min(item * GROUP + lane, rows.entries() - 1);
            sums.set(padded(item * GROUP + lane), value.get(entry).times(x.get(column[entry])));
        }
        Workgroup.barrier();
        if (lane < RUNS) sums.set(padded(TILE + lane), run(sums, lane * RUN));
        Workgroup.barrier();
        if (lane < LONG_RUNS) sums.set(padded(TILE + RUNS + lane), run(sums, TILE + lane * RUN));
        Workgroup.barrier();
    }

    private static <R extends Real<R>, A extends Real.Array<R>> R run(A sums, int first) {
        R sum = sums.get(padded(first));
        for (int i = 1; i < RUN; i++) sum = sum.plus(sums.get(padded(first) + i));
        return sum;
    }

    /** The row after the last that ends in the tile may have entries there. Their sum is the tile's carry. */
    private static <R extends Real<R>, A extends Real.Array<R>> void sumRows(
            int lane, int tile, Rows rows, int[] rowStart, A sums, R alpha, R beta, A y, int[] carries) {
        for (int row = rows.first() + lane; row <= rows.end(); row += GROUP) {
            int start = rowStart[row];
            int end = row < rowStart.length - 1 ? rowStart[row + 1] : start;
            if (start < 0 || end < start || end > rowStart[rowStart.length - 1]) {
                throw new IllegalArgumentException(
                        "rowStart must rise from 0 to the number of entries, but row " + row + " is from " + start + " to " + end);
            }
            int place = Math.max(start, rows.firstEntry()) - rows.firstEntry();
            int limit = Math.min(end - rows.firstEntry(), rows.entries());
            R sum = alpha.zero();
            while (place < limit) {
                boolean isRun = (place & (RUN - 1)) == 0 && place + RUN <= limit;
                boolean isLongRun = (place & (LONG_RUN - 1)) == 0 && place + LONG_RUN <= limit;
                sum = sum.plus(sums.get(padded(isLongRun ? TILE + RUNS + (place >> 6) : isRun ? TILE + (place >> 3) : place)));
                place += isLongRun ? LONG_RUN : isRun ? RUN : 1;
            }
            if (row == rows.end()) {
                Carries.store(carries, tile, row, sum);
            } else {
                // As in BLAS, the old value is not read when beta is 0, so it may be NaN.
                y.set(row, beta.isZero() ? alpha.times(sum) : alpha.times(sum).plus(beta.times(y.get(row))));
            }
        }
    }
}
