package dev.kernelsmith.algorithms;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;

/**
 * The matrix product. A workgroup makes a 128x128 block of the result and an invocation 16x8 of it, in registers. Slices
 * of both factors pass through two stages of shared memory: the next is loaded while the last is multiplied.
 */
final class Gemm {
    private static final int BLOCK = 128;
    private static final int ROWS = 16;
    private static final int COLUMNS = 8;
    private static final int GROUP = BLOCK * BLOCK / (ROWS * COLUMNS);
    private static final int LOG_DEPTH = 3;
    private static final int DEPTH = 1 << LOG_DEPTH;
    private static final int STAGE = DEPTH * BLOCK;
    private static final int LOADS = STAGE / GROUP;

    /** With it, lanes that store to different rows use different banks of shared memory. Only the aligned kernels gain. */
    private static final int PADDED_ROW = BLOCK + 4;

    private Gemm() {}

    static Grid grid(int m, int n) {
        return Grid.workgroups(Tiles.cover(n, BLOCK), Tiles.cover(m, BLOCK));
    }

    /** {@return whether slices are whole, and rows start where one instruction can load four elements} */
    static boolean isAligned(int n, int k) {
        return n % 4 == 0 && k % DEPTH == 0;
    }

    /** It takes a quarter of {@code n} and of {@code k}, which shows the compiler that they are multiples of four. */
    @Kernel(workgroupSize = GROUP)
    static void aligned(
            @LocalId int lane,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @Shared(2 * DEPTH * PADDED_ROW) float[] slicesA,
            @Shared(2 * STAGE) float[] slicesB,
            int m,
            int quarterN,
            int quarterK,
            float alpha,
            @Pad(0) float[] a,
            @Pad(0) float[] b,
            float beta,
            float[] c) {
        Block block = Block.of(lane, blockColumn, blockRow, m, 4 * quarterN, 4 * quarterK, true);
        float[] sums = new float[ROWS * COLUMNS];
        block.multiply(a, b, slicesA, slicesB, sums);
        block.store(alpha, sums, beta, c);
    }

    /** The same where {@code beta} is 0. Without the code that reads {@code c}, the main loop runs 5% faster. */
    @Kernel(workgroupSize = GROUP)
    static void alignedReplacing(
            @LocalId int lane,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @Shared(2 * DEPTH * PADDED_ROW) float[] slicesA,
            @Shared(2 * STAGE) float[] slicesB,
            int m,
            int quarterN,
            int quarterK,
            float alpha,
            @Pad(0) float[] a,
            @Pad(0) float[] b,
            float[] c) {
        Block block = Block.of(lane, blockColumn, blockRow, m, 4 * quarterN, 4 * quarterK, true);
        float[] sums = new float[ROWS * COLUMNS];
        block.multiply(a, b, slicesA, slicesB, sums);
        block.store(alpha, sums, 0, c);
    }

    @Kernel(workgroupSize = GROUP)
    static void anyShape(
            @LocalId int lane,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @Shared(2 * STAGE) float[] slicesA,
            @Shared(2 * STAGE) float[] slicesB,
            int m,
            int n,
            int k,
            float alpha,
            @Pad(0) float[] a,
            @Pad(0) float[] b,
            float beta,
            float[] c) {
        Block block = Block.of(lane, blockColumn, blockRow, m, n, k, false);
        float[] sums = new float[ROWS * COLUMNS];
        block.multiply(a, b, slicesA, slicesB, sums);
        block.store(alpha, sums, beta, c);
    }

    @Kernel(workgroupSize = GROUP)
    static void anyShapeReplacing(
            @LocalId int lane,
            @WorkgroupId int blockColumn,
            @WorkgroupId(Axis.Y) int blockRow,
            @Shared(2 * STAGE) float[] slicesA,
            @Shared(2 * STAGE) float[] slicesB,
            int m,
            int n,
            int k,
            float alpha,
            @Pad(0) float[] a,
            @Pad(0) float[] b,
            float[] c) {
        Block block = Block.of(lane, blockColumn, blockRow, m, n, k, false);
        float[] sums = new float[ROWS * COLUMNS];
        block.multiply(a, b, slicesA, slicesB, sums);
        block.store(alpha, sums, 0, c);
    }

    /** One invocation's view of its workgroup's block. */
    private record Block(
            int lane, int top, int left, int m, int n, int k, boolean aligned, int firstRow, int firstColumn) {
        /** A warp's lanes zigzag over 4x8 fours of rows and columns, so that neighbours read the same vectors. */
        static Block of(int lane, int blockColumn, int blockRow, int m, int n, int k, boolean aligned) {
            int y = lane % 2 + lane / 16 % 2 * 2 + lane / 64 * 4;
            int x = lane / 2 % 8 + lane / 32 % 2 * 8;
            return new Block(lane, blockRow * BLOCK, blockColumn * BLOCK, m, n, k, aligned, 4 * y, 4 * x);
        }

        void multiply(float[] a, float[] b, float[] slicesA, float[] slicesB, float[] sums) {
            float[] nextA = new float[LOADS];
            float[] nextB = new float[LOADS];
            load(0, a, b, nextA, nextB);
            share(0, nextA, nextB, slicesA, slicesB);
            // Near the greatest int, start can wrap around unless k is a multiple of the depth.
            for (int start = 0; start < k && (aligned || start >= 0); start += DEPTH) {
                int stage = (start >>> LOG_DEPTH) & 1;
                load(start + DEPTH, a, b, nextA, nextB);
                Workgroup.barrier();
                accumulate(stage, slicesA, slicesB, sums);
                share(1 - stage, nextA, nextB, slicesA, slicesB);
            }
        }

        /** Past the depth both factors must be 0. What is read past the last row or column reaches no stored result. */
        private void load(int start, float[] a, float[] b, float[] nextA, float[] nextB) {
            for (int i = 0; i < LOADS; i++) {
                int depth = minor(i, DEPTH);
                nextA[i] = element(a, (top + major(i, DEPTH)) * k + start + depth, depth < k - start);
            }
            for (int i = 0; i < LOADS; i++) {
                int depth = major(i, BLOCK);
                nextB[i] = element(b, (start + depth) * n + left + minor(i, BLOCK), depth < k - start);
            }
        }

        private float element(float[] factor, int index, boolean withinDepth) {
            return aligned ? factor[index] : factor[withinDepth ? index : -1];
        }

        /** The slice of {@code a} is turned, so that both are read along rows. */
        private void share(int stage, float[] nextA, float[] nextB, float[] slicesA, float[] slicesB) {
            for (int i = 0; i < LOADS; i++)
                slicesA[stage * (DEPTH * rowOfA()) + minor(i, DEPTH) * rowOfA() + major(i, DEPTH)] = nextA[i];
            for (int i = 0; i < LOADS; i++) slicesB[stage * STAGE + four(i) * 4 + i % 4] = nextB[i];
        }

        private void accumulate(int stage, float[] slicesA, float[] slicesB, float[] sums) {
            for (int depth = 0; depth < DEPTH; depth++) {
                float[] fromA = new float[ROWS];
                float[] fromB = new float[COLUMNS];
                for (int i = 0; i < ROWS; i++)
                    fromA[i] = slicesA[stage * (DEPTH * rowOfA()) + depth * rowOfA() + row(i)];
                for (int j = 0; j < COLUMNS; j++) fromB[j] = slicesB[stage * STAGE + depth * BLOCK + column(j)];
                for (int j = 0; j < COLUMNS; j++) {
                    for (int i = 0; i < ROWS; i++) sums[i * COLUMNS + j] += fromA[i] * fromB[j];
                }
            }
        }

        /** Each half is small enough to be unrolled, which keeps the sums in registers. */
        void store(float alpha, float[] sums, float beta, float[] c) {
            for (int i = 0; i < ROWS / 2; i++) storeRow(i, alpha, sums, beta, c);
            for (int i = ROWS / 2; i < ROWS; i++) storeRow(i, alpha, sums, beta, c);
        }

        private void storeRow(int i, float alpha, float[] sums, float beta, float[] c) {
            for (int j = 0; j < COLUMNS; j += 4) {
                if (row(i) < m - top && column(j) < n - left) {
                    int first = (top + row(i)) * n + left + column(j);
                    int count = aligned ? 4 : n - left - column(j);
                    float[] four = new float[4];
                    for (int e = 0; e < 4; e++) four[e] = alpha * sums[i * COLUMNS + j + e];
                    if (beta != 0) {
                        for (int e = 0; e < 4; e++) {
                            if (e < count) four[e] += beta * c[first + e];
                        }
                    }
                    for (int e = 0; e < 4; e++) {
                        if (e < count) c[first + e] = four[e];
                    }
                }
            }
        }

        private int rowOfA() {
            return aligned ? PADDED_ROW : BLOCK;
        }

        /** {@return which four neighbours of a slice hold this invocation's load {@code i}} */
        private int four(int i) {
            return i / 4 * GROUP + lane;
        }

        /** {@return the row of that load, in a slice of this width} */
        private int major(int i, int width) {
            return four(i) / (width / 4);
        }

        /** {@return its column} */
        private int minor(int i, int width) {
            return four(i) % (width / 4) * 4 + i % 4;
        }

        /** {@return the block's row for this invocation's row {@code i}} Rows and columns come in fours. */
        private int row(int i) {
            return firstRow + (i / 4 * (4 * BLOCK / ROWS) + i % 4);
        }

        private int column(int j) {
            return firstColumn + (j / 4 * (4 * BLOCK / COLUMNS) + j % 4);
        }
    }
}
