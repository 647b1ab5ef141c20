package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.MatrixTile;

/** The kernels for products of halves or bfloat16 numbers, with float sums. That for large blocks takes no transposed factor. */
final class HalfGemm {
    private static final int WIDTH = 64;
    private static final int HEIGHT = 2;
    private static final int LARGE_SIDE = 128;
    private static final int LARGE_RUN = 8;
    private static final int SMALL_SIDE = 64;
    private static final int SMALL_RUN = 4;
    private static final int ALIGNED_DEPTH = 32;

    /** With it, the kernel for any shape fits the shared memory of more devices. */
    private static final int ANY_DEPTH = 16;

    /** With it, the eight rows that tensor cores load together lie in different banks of shared memory. */
    private static final int PADDING = 8;

    /** The shared memory in which a workgroup votes on whether one of it has faulted. */
    private static final int BYTES_FOR_FAULTS = 16;

    private HalfGemm() {}

    static Blocking largeAlignedBlocks() {
        return new Blocking(LARGE_SIDE, LARGE_SIDE, ALIGNED_DEPTH, WIDTH * HEIGHT, LARGE_RUN, false);
    }

    static Blocking smallAlignedBlocks() {
        return new Blocking(SMALL_SIDE, SMALL_SIDE, ALIGNED_DEPTH, WIDTH * HEIGHT, SMALL_RUN, false);
    }

    static Blocking anyBlocks() {
        return new Blocking(SMALL_SIDE, SMALL_SIDE, ANY_DEPTH, WIDTH * HEIGHT, 1, false);
    }

    /** {@return what a kernel asks of a device}, which counts a word for each short of both stages */
    static int sharedBytes(Blocking blocking) {
        int stage = blocking.rows() * (blocking.depth() + PADDING) + blocking.depth() * (blocking.columns() + PADDING);
        return 2 * stage * Integer.BYTES + BYTES_FOR_FAULTS;
    }

    @Kernel(workgroupSize = {WIDTH, HEIGHT})
    static void largeAligned(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @WorkgroupId(Axis.Z) int layer,
            @Shared({2, LARGE_SIDE, ALIGNED_DEPTH + PADDING}) short[][][] slicesA,
            @Shared({2, ALIGNED_DEPTH, LARGE_SIDE + PADDING}) short[][][] slicesB,
            Product product,
            boolean isBFloat16,
            float alpha,
            short[] a,
            short[] b,
            float beta,
            float[] c) {
        Block block =
                new Block(product.untransposed(), largeAlignedBlocks(), y * WIDTH + x, blockColumn, blockRow, layer);
        float[][] sums = new float[LARGE_SIDE / 8 / HEIGHT][LARGE_SIDE * 8 / WIDTH];
        make(block, isBFloat16, slicesA, slicesB, a, b, new Sums.OfFloats(sums, alpha, beta, c));
    }

    @Kernel(workgroupSize = {WIDTH, HEIGHT})
    static void smallAligned(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @WorkgroupId(Axis.Z) int layer,
            @Shared({2, SMALL_SIDE, ALIGNED_DEPTH + PADDING}) short[][][] slicesA,
            @Shared({2, ALIGNED_DEPTH, SMALL_SIDE + PADDING}) short[][][] slicesB,
            Product product,
            boolean isBFloat16,
            float alpha,
            short[] a,
            short[] b,
            float beta,
            float[] c) {
        Block block = new Block(product, smallAlignedBlocks(), y * WIDTH + x, blockColumn, blockRow, layer);
        float[][] sums = new float[SMALL_SIDE / 8 / HEIGHT][SMALL_SIDE * 8 / WIDTH];
        make(block, isBFloat16, slicesA, slicesB, a, b, new Sums.OfFloats(sums, alpha, beta, c));
    }

    @Kernel(workgroupSize = {WIDTH, HEIGHT})
    static void any(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @WorkgroupId(Axis.Z) int layer,
            @Shared({2, SMALL_SIDE, ANY_DEPTH + PADDING}) short[][][] slicesA,
            @Shared({2, ANY_DEPTH, SMALL_SIDE + PADDING}) short[][][] slicesB,
            Product product,
            boolean isBFloat16,
            float alpha,
            short[] a,
            short[] b,
            float beta,
            float[] c) {
        Block block = new Block(product, anyBlocks(), y * WIDTH + x, blockColumn, blockRow, layer);
        float[][] sums = new float[SMALL_SIDE / 8 / HEIGHT][SMALL_SIDE * 8 / WIDTH];
        make(block, isBFloat16, slicesA, slicesB, a, b, new Sums.OfFloats(sums, alpha, beta, c));
    }

    private static void make(
            Block block,
            boolean isBFloat16,
            short[][][] slicesA,
            short[][][] slicesB,
            short[] a,
            short[] b,
            Sums.OfFloats sums) {
        float[][] values = sums.values();
        block.multiply(
                new Factor.OfShorts(a, slicesA, new short[block.blocking().fetchesOfA()], true),
                new Factor.OfShorts(b, slicesB, new short[block.blocking().fetchesOfB()], false),
                stage -> {
                    if (isBFloat16) MatrixTile.addBFloat16(slicesA[stage], slicesB[stage], values);
                    else MatrixTile.addHalves(slicesA[stage], slicesB[stage], values);
                });
        int run = Math.min(block.blocking().run(), 2);
        block.store(sums, values.length, values[0].length, run, MatrixTile::row, MatrixTile::column);
    }
}
