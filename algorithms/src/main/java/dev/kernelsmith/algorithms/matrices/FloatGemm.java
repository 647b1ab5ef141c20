package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;

/** The kernels for products of floats. That for large blocks takes no transposed factor. */
final class FloatGemm {
    /** The floats in one load of an aligned kernel. */
    private static final int RUN = 4;

    private static final int DEPTH = 8;
    private static final int COLUMNS = 8;
    private static final int LARGE_SIDE = 128;
    private static final int LARGE_ROWS = 16;
    private static final int LARGE_GROUP = LARGE_SIDE * LARGE_SIDE / (LARGE_ROWS * COLUMNS);
    private static final int SMALL_SIDE = 64;
    private static final int SMALL_ROWS = 8;
    private static final int SMALL_GROUP = SMALL_SIDE * SMALL_SIDE / (SMALL_ROWS * COLUMNS);

    /** With it, lanes that store to different rows of a slice use different banks of shared memory. */
    private static final int PADDING = 4;

    private FloatGemm() {}

    static Blocking largeAlignedBlocks() {
        return new Blocking(LARGE_SIDE, LARGE_SIDE, DEPTH, LARGE_GROUP, RUN, true);
    }

    static Blocking smallAlignedBlocks() {
        return new Blocking(SMALL_SIDE, SMALL_SIDE, DEPTH, SMALL_GROUP, RUN, false);
    }

    static Blocking anyBlocks() {
        return new Blocking(SMALL_SIDE, SMALL_SIDE, DEPTH, SMALL_GROUP, 1, false);
    }

    @Kernel(workgroupSize = LARGE_GROUP)
    static void largeAligned(
            @LocalId int lane,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @WorkgroupId(Axis.Z) int layer,
            @Shared({2, DEPTH, LARGE_SIDE + PADDING}) float[][][] slicesA,
            @Shared({2, DEPTH, LARGE_SIDE + PADDING}) float[][][] slicesB,
            Product product,
            float alpha,
            float[] a,
            float[] b,
            float beta,
            float[] c) {
        Block block = new Block(product.untransposed(), largeAlignedBlocks(), lane, blockColumn, blockRow, layer);
        make(block, slicesA, slicesB, a, b, new Sums.OfFloats(new float[LARGE_ROWS][COLUMNS], alpha, beta, c));
    }

    @Kernel(workgroupSize = SMALL_GROUP)
    static void smallAligned(
            @LocalId int lane,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @WorkgroupId(Axis.Z) int layer,
            @Shared({2, DEPTH, SMALL_SIDE + PADDING}) float[][][] slicesA,
            @Shared({2, DEPTH, SMALL_SIDE + PADDING}) float[][][] slicesB,
            Product product,
            float alpha,
            float[] a,
            float[] b,
            float beta,
            float[] c) {
        Block block = new Block(product, smallAlignedBlocks(), lane, blockColumn, blockRow, layer);
        make(block, slicesA, slicesB, a, b, new Sums.OfFloats(new float[SMALL_ROWS][COLUMNS], alpha, beta, c));
    }

    @Kernel(workgroupSize = SMALL_GROUP)
    static void any(
            @LocalId int lane,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @WorkgroupId(Axis.Z) int layer,
            @Shared({2, DEPTH, SMALL_SIDE + PADDING}) float[][][] slicesA,
            @Shared({2, DEPTH, SMALL_SIDE + PADDING}) float[][][] slicesB,
            Product product,
            float alpha,
            float[] a,
            float[] b,
            float beta,
            float[] c) {
        Block block = new Block(product, anyBlocks(), lane, blockColumn, blockRow, layer);
        make(block, slicesA, slicesB, a, b, new Sums.OfFloats(new float[SMALL_ROWS][COLUMNS], alpha, beta, c));
    }

    private static void make(
            Block block, float[][][] slicesA, float[][][] slicesB, float[] a, float[] b, Sums.OfFloats sums) {
        float[][] values = sums.values();
        float[] fromA = new float[values.length];
        float[] fromB = new float[values[0].length];
        block.makePlainly(
                new Factor.OfFloats(a, slicesA, new float[block.blocking().fetchesOfA()], fromA),
                new Factor.OfFloats(b, slicesB, new float[block.blocking().fetchesOfB()], fromB),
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
