package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.intrinsic.Workgroup;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * The matrix product, for any type of number: one invocation's view of its workgroup's block. Slices of both factors pass
 * through two stages of shared memory, and the next is fetched while the last is multiplied.
 *
 * @param layer the workgroup's place along Z, which is also the number of the matrix that it writes to
 */
record Block(Product product, Blocking blocking, int lane, int blockColumn, int blockRow, int layer) {
    /** @param multiplication adds the product of the slices in a stage to the sums */
    void multiply(Factor a, Factor b, IntConsumer multiplication) {
        boolean fetchesEarly = blocking.fetchesEarly();
        int start = layer / product.batch() * product.partDepth();
        int depth = Math.min(product.partDepth(), product.k() - start);
        Slices slices = new Slices(
                feed(a, blocking.rows(), top(), product.m(), start, !product.transposesA()),
                feed(b, blocking.columns(), left(), product.n(), start, product.transposesB()),
                depth,
                blocking.depth(),
                (depth - 1) / blocking.depth() + 1);
        slices.fetch(0);
        slices.share(0);
        if (fetchesEarly) slices.fetch(1);
        for (int slice = 0; slice < slices.count(); slice++) {
            if (!fetchesEarly) slices.fetch(slice + 1);
            Workgroup.barrier();
            if (fetchesEarly) {
                slices.share(slice + 1);
                slices.fetch(slice + 2);
            }
            multiplication.accept(slice & 1);
            if (!fetchesEarly) slices.share(slice + 1);
        }
    }

    /** The slices of both factors, which take turns in the two stages. */
    private record Slices(Feed a, Feed b, int depth, int depthOfOne, int count) {
        /** Past the last slice it fetches that one again, which costs less than a branch. */
        void fetch(int wanted) {
            int slice = Math.min(wanted, count - 1);
            a.fetch(slice, depth - slice * depthOfOne);
            b.fetch(slice, depth - slice * depthOfOne);
        }

        void share(int slice) {
            a.share(slice & 1, depth - slice * depthOfOne);
            b.share(slice & 1, depth - slice * depthOfOne);
        }
    }

    private Feed feed(Factor factor, int side, int first, int extent, int start, boolean alongDepth) {
        int pitch = alongDepth ? product.k() : extent;
        int inMatrix = alongDepth ? first * pitch + start : start * pitch + first;
        int[] firsts = new int[side * blocking.depth() / blocking.invocations() / blocking.run()];
        int step = blocking.depth() / blocking.run() * (alongDepth ? 1 : pitch);
        Feed feed = new Feed(factor, blocking, side, lane, alongDepth, firsts, step);
        feed.aim(layer % product.batch() * extent * product.k() + inMatrix, extent - first, pitch);
        return feed;
    }

    /** Makes the block with plain arithmetic. An invocation has so many rows and columns of sums, in fours. */
    void makePlainly(Factor.Plain a, Factor.Plain b, Sums sums, int rows, int columns, Runnable addProducts) {
        // A warp's lanes zigzag over 4x8 fours, so that neighbours read the same vectors.
        int warpsAcross = blocking.columns() / columns / 8;
        int y = lane % 2 + lane / 16 % 2 * 2 + lane / 32 / warpsAcross * 4;
        int x = lane / 2 % 8 + lane / 32 % warpsAcross * 8;
        IntUnaryOperator row = i -> 4 * y + (i / 4 * (4 * blocking.rows() / rows) + i % 4);
        IntUnaryOperator column = j -> 4 * x + (j / 4 * (4 * blocking.columns() / columns) + j % 4);
        multiply(a, b, stage -> {
            for (int deep = 0; deep < blocking.depth(); deep++) {
                for (int i = 0; i < rows; i++) a.pick(i, stage, row.applyAsInt(i), deep);
                for (int j = 0; j < columns; j++) b.pick(j, stage, column.applyAsInt(j), deep);
                addProducts.run();
            }
        });
        store(sums, rows, columns, Math.min(blocking.run(), 4), row, column);
    }

    /** @param run the columns that are neighbours in the result */
    void store(Sums sums, int rows, int columns, int run, IntUnaryOperator row, IntUnaryOperator column) {
        int shift = Integer.numberOfTrailingZeros(run);
        for (int i = 0; i < rows; i++) {
            int down = row.applyAsInt(i);
            int first = run * (((layer * product.m() + top() + down) * product.n() + left()) >>> shift);
            int columnsLeft = down < product.m() - top() ? product.n() - left() : 0;
            for (int j = 0; j < columns; j += run) {
                int across = column.applyAsInt(j);
                if (across < columnsLeft) Sums.finish(sums, i, j, first + across, run);
            }
        }
    }

    private int top() {
        return blockRow * blocking.rows();
    }

    private int left() {
        return blockColumn * blocking.columns();
    }
}
