package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;

/** The kernel for products of doubles. Their arithmetic is slow enough to hide single loads. */
final class DoubleGemm {
    private static final int GROUP = 128;
    private static final int SIDE = 64;
    private static final int DEPTH = 8;
    private static final int ROWS = 8;
    private static final int COLUMNS = 4;

    /** With it, lanes that store to different rows of a slice use different banks of shared memory. */
    private static final int PADDING = 2;

    private DoubleGemm() {}

    static Blocking blocks() {
        return new Blocking(SIDE, SIDE, DEPTH, GROUP, 1, false);
    }

    @Kernel(workgroupSize = GROUP)
    static void any(
            @LocalId int lane,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @WorkgroupId(Axis.Z) int layer,
            @Shared({2, DEPTH, SIDE + PADDING}) double[][][] slicesA,
            @Shared({2, DEPTH, SIDE + PADDING}) double[][][] slicesB,
            Product product,
            double alpha,
            double[] a,
            double[] b,
            double beta,
            double[] c) {
        Block block = new Block(product, blocks(), lane, blockColumn, blockRow, layer);
        make(block, slicesA, slicesB, a, b, new Sums.OfDoubles(new double[ROWS][COLUMNS], alpha, beta, c));
    }

    private static void make(
            Block block, double[][][] slicesA, double[][][] slicesB, double[] a, double[] b, Sums.OfDoubles sums) {
        double[][] values = sums.values();
        double[] fromA = new double[values.length];
        double[] fromB = new double[values[0].length];
        block.makePlainly(
                new Factor.OfDoubles(a, slicesA, new double[block.blocking().fetchesOfA()], fromA),
                new Factor.OfDoubles(b, slicesB, new double[block.blocking().fetchesOfB()], fromB),
                sums,
                fromA.length,
                fromB.length,
                () -> {
                    for (int j = 0; j < fromB.length; j++) {
                        for (int i = 0; i < fromA.length; i++) values[i][j] += fromA[i] * fromB[j];
                    }
                });
    }
}
