package dev.kernelsmith.algorithms.sparse;

import static dev.kernelsmith.algorithms.sparse.Tiles.DOUBLE_ITEMS;
import static dev.kernelsmith.algorithms.sparse.Tiles.FLOAT_ITEMS;
import static dev.kernelsmith.algorithms.sparse.Tiles.GROUP;

import dev.kernelsmith.algorithms.sparse.Real.DoubleArray;
import dev.kernelsmith.algorithms.sparse.Real.FloatArray;
import dev.kernelsmith.algorithms.sparse.Real.OfDouble;
import dev.kernelsmith.algorithms.sparse.Real.OfFloat;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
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
    private static final int BANKS = 32;
    private static final int SUMS_PER_ITEM = (GROUP + GROUP / RUN + GROUP / LONG_RUN) * (BANKS + 1) / BANKS + 1;

    /**
     * What a tile has of the matrix.
     *
     * @param firstRow the first row that ends in the tile or later
     * @param endRow the first row that ends later
     */
    private record Share(int items, int firstRow, int endRow, int firstEntry, int entries) {
        static Share of(int tile, int items, int[] notes, int rows, int entries) {
            int firstRow = tile == 0 ? 0 : Tiles.endRow(notes, tile - 1);
            int endRow = Tiles.endRow(notes, tile);
            int firstEntry = tile * items * GROUP - firstRow;
            int endEntry = Math.min((tile + 1) * items * GROUP, rows + entries) - endRow;
            return new Share(items, firstRow, endRow, firstEntry, endEntry - firstEntry);
        }

        /** Past the end an invocation repeats the last entry, so that no branch keeps the loads apart. */
        int entry(int lane, int item) {
            return firstEntry + Math.min(item * GROUP + lane, entries - 1);
        }

        /** {@return where the sums of runs start} */
        int runs() {
            return items * GROUP;
        }

        int longRuns() {
            return runs() + runs() / RUN;
        }
    }

    private TileProducts() {}

    @Kernel(workgroupSize = GROUP)
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int tile,
            @Shared(FLOAT_ITEMS * SUMS_PER_ITEM) float[] sums,
            float alpha,
            int[] rowStart,
            int[] column,
            float[] value,
            @Pad(0) float[] x,
            float beta,
            float[] y,
            int[] notes) {
        Share share = Share.of(tile, FLOAT_ITEMS, notes, rowStart.length - 1, column.length);
        if (share.entries() > 0)
            multiply(lane, share, column, new FloatArray(value), new FloatArray(x), x.length, new FloatArray(sums));
        sumRows(
                lane,
                tile,
                share,
                rowStart,
                new FloatArray(sums),
                new OfFloat(alpha),
                new OfFloat(beta),
                new FloatArray(y),
                notes);
    }

    @Kernel(workgroupSize = GROUP)
    static void ofDoubles(
            @LocalId int lane,
            @WorkgroupId int tile,
            @Shared(DOUBLE_ITEMS * SUMS_PER_ITEM) double[] sums,
            double alpha,
            int[] rowStart,
            int[] column,
            double[] value,
            @Pad(0) double[] x,
            double beta,
            double[] y,
            int[] notes) {
        Share share = Share.of(tile, DOUBLE_ITEMS, notes, rowStart.length - 1, column.length);
        if (share.entries() > 0)
            multiply(lane, share, column, new DoubleArray(value), new DoubleArray(x), x.length, new DoubleArray(sums));
        sumRows(
                lane,
                tile,
                share,
                rowStart,
                new DoubleArray(sums),
                new OfDouble(alpha),
                new OfDouble(beta),
                new DoubleArray(y),
                notes);
    }

    /** Leaves gaps, so that invocations whose runs or rows are a power of two apart use different banks. */
    private static int padded(int place) {
        return place + Integer.divideUnsigned(place, BANKS);
    }

    private static <R extends Real<R>, A extends Real.Array<R>> void multiply(
            int lane, Share share, int[] column, A value, A x, int columns, A sums) {
        int[] wanted = new int[FLOAT_ITEMS];
        int least = 0;
        int greatest = 0;
        for (int item = 0; item < share.items(); item++) {
            wanted[item] = column[share.entry(lane, item)];
            least = Math.min(least, wanted[item]);
            greatest = Math.max(greatest, wanted[item]);
        }
        if (least < 0 || greatest >= columns) {
            throw new IllegalArgumentException(
                    "a matrix of " + columns + " columns has an entry in column " + (least < 0 ? least : greatest));
        }
        for (int item = 0; item < share.items(); item++)
            sums.set(
                    padded(lane) + padded(item * GROUP),
                    value.get(share.entry(lane, item)).times(x.get(wanted[item])));
    }

    /** Puts the sums of a level's runs after its end. */
    private static <R extends Real<R>, A extends Real.Array<R>> void sumRuns(int lane, A sums, int start, int end) {
        for (int first = start; first < end; first += GROUP * RUN) {
            int place = first + lane * RUN;
            if (place >= end) continue;
            R sum = sums.get(padded(place));
            for (int i = 1; i < RUN; i++) sum = sum.plus(sums.get(padded(place) + i));
            sums.set(padded(end + (first - start) / RUN + lane), sum);
        }
        Workgroup.barrier();
    }

    private static <R extends Real<R>, A extends Real.Array<R>> void sumRows(
            int lane, int tile, Share share, int[] rowStart, A sums, R alpha, R beta, A y, int[] notes) {
        Workgroup.barrier();
        sumRuns(lane, sums, 0, share.runs());
        sumRuns(lane, sums, share.runs(), share.longRuns());
        for (int row = share.firstRow() + lane; row <= share.endRow(); row += GROUP) {
            int start = Math.max(rowStart[row], share.firstEntry()) - share.firstEntry();
            int end = row == share.endRow() ? share.entries() : rowStart[row + 1] - share.firstEntry();
            R sum = sum(share, sums, start, Math.min(end, share.entries()), alpha.zero());
            if (row == share.endRow()) sum.store(notes, Tiles.carry(tile));
            // As in BLAS, the old value is not read when beta is 0, so it may be NaN.
            else y.set(row, beta.isZero() ? alpha.times(sum) : alpha.times(sum).plus(beta.times(y.get(row))));
        }
    }

    private static <R extends Real<R>, A extends Real.Array<R>> R sum(Share share, A sums, int start, int end, R zero) {
        R sum = zero;
        int place = start;
        while (place < end) {
            boolean isRun = place % RUN == 0 && place + RUN <= end;
            boolean isLongRun = place % LONG_RUN == 0 && place + LONG_RUN <= end;
            int ofRun = share.runs() + Integer.divideUnsigned(place, RUN);
            int ofLongRun = share.longRuns() + Integer.divideUnsigned(place, LONG_RUN);
            sum = sum.plus(sums.get(padded(isLongRun ? ofLongRun : isRun ? ofRun : place)));
            place += isLongRun ? LONG_RUN : isRun ? RUN : 1;
        }
        return sum;
    }
}
