package dev.kernelsmith.algorithms.sparse;

import static dev.kernelsmith.algorithms.sparse.Tiles.GROUP;

import dev.kernelsmith.algorithms.sparse.Real.DoubleArray;
import dev.kernelsmith.algorithms.sparse.Real.FloatArray;
import dev.kernelsmith.algorithms.sparse.Real.OfDouble;
import dev.kernelsmith.algorithms.sparse.Real.OfFloat;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;

/** Adds to each row what the tiles before its last have summed of it, in an order that only the matrix decides. */
final class Carries {
    /** A row with more carries than this has the whole workgroup add them. */
    private static final int MOST_FOR_ONE = 32;

    private Carries() {}

    @Kernel(workgroupSize = GROUP)
    static void ofFloats(
            @LocalId int lane, @WorkgroupId int group, float alpha, int[] rowStart, int[] notes, float[] y) {
        add(lane, group, Tiles.FLOAT_ITEMS, new OfFloat(alpha), rowStart, notes, new FloatArray(y));
    }

    @Kernel(workgroupSize = GROUP)
    static void ofDoubles(
            @LocalId int lane, @WorkgroupId int group, double alpha, int[] rowStart, int[] notes, double[] y) {
        add(lane, group, Tiles.DOUBLE_ITEMS, new OfDouble(alpha), rowStart, notes, new DoubleArray(y));
    }

    /** Each invocation has a tile, and acts if a row ends there that the tile before has carried. */
    private static <R extends Real<R>, A extends Real.Array<R>> void add(
            int lane, int group, int items, R alpha, int[] rowStart, int[] notes, A y) {
        int tile = group * GROUP + lane + 1;
        boolean acts = tile < Tiles.count(notes) && Tiles.endRow(notes, tile - 1) < Tiles.endRow(notes, tile);
        int row = acts ? Tiles.endRow(notes, tile - 1) : 0;
        int first = acts ? Math.max(0, (rowStart[row] + row) / (items * GROUP)) : tile;
        boolean isLong = tile - first > MOST_FOR_ONE;
        R sum = sum(notes, first, isLong ? first : tile, 1, alpha.zero());
        for (int owner = Workgroup.min(isLong ? lane : GROUP);
                owner < GROUP;
                owner = Workgroup.min(isLong && lane > owner ? lane : GROUP)) {
            int from = Workgroup.broadcast(first, owner);
            R whole = sum(notes, from + lane, group * GROUP + owner + 1, GROUP, alpha.zero())
                    .workgroupSum();
            if (lane == owner) sum = whole;
        }
        if (first < tile) y.set(row, y.get(row).plus(alpha.times(sum)));
    }

    private static <R extends Real<R>> R sum(int[] notes, int first, int end, int step, R zero) {
        R sum = zero;
        for (int tile = first; tile < end; tile += step) sum = sum.plus(zero.load(notes, Tiles.carry(tile)));
        return sum;
    }
}
