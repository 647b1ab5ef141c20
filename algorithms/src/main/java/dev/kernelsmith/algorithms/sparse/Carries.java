package dev.kernelsmith.algorithms.sparse;

import static dev.kernelsmith.algorithms.sparse.Rows.GROUP;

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
    /** A tile's row and the bits of its sum share one array, since WebGPU may bind no more than eight. */
    static final int WORDS = 3;

    /** A row with more carries than this has the whole workgroup add them. */
    private static final int MOST_FOR_ONE = 32;

    private Carries() {}

    static <R extends Real<R>> void store(int[] carries, int tile, int row, R sum) {
        carries[tile * WORDS] = row;
        sum.store(carries, tile * WORDS + 1);
    }

    @Kernel(workgroupSize = GROUP)
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            float alpha,
            int[] rowStart,
            int[] carries,
            float[] y) {
        add(lane, group, new OfFloat(alpha), rowStart, carries, new FloatArray(y));
    }

    @Kernel(workgroupSize = GROUP)
    static void ofDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            double alpha,
            int[] rowStart,
            int[] carries,
            double[] y) {
        add(lane, group, new OfDouble(alpha), rowStart, carries, new DoubleArray(y));
    }

    /** Each invocation has a tile, and acts if a row ends there that the tile before has carried. */
    private static <R extends Real<R>, A extends Real.Array<R>> void add(
            int lane, int group, R alpha, int[] rowStart, int[] carries, A y) {
        int tile = group * GROUP + lane + 1;
        boolean acts = tile * WORDS < carries.length && carries[(tile - 1) * WORDS] < carries[tile * WORDS];
        int row = acts ? carries[(tile - 1) * WORDS] : 0;
        int first = acts ? Math.max(0, Rows.firstTile(rowStart, row)) : tile;
        boolean isLong = tile - first > MOST_FOR_ONE;
        R sum = sum(carries, first, isLong ? first : tile, 1, alpha.zero());
        for (int owner = Workgroup.min(isLong ? lane : GROUP);
                owner < GROUP;
                owner = Workgroup.min(isLong && lane > owner ? lane : GROUP)) {
            int from = Workgroup.broadcast(first, owner);
            R whole = sum(carries, from + lane, group * GROUP + owner + 1, GROUP, alpha.zero()).workgroupSum();
            if (lane == owner) sum = whole;
        }
        if (first < tile) y.set(row, y.get(row).plus(alpha.times(sum)));
    }

    private static <R extends Real<R>> R sum(int[] carries, int first, int end, int step, R zero) {
        R sum = zero;
        for (int tile = first; tile < end; tile += step) sum = sum.plus(zero.load(carries, tile * WORDS + 1));
        return sum;
    }
}
