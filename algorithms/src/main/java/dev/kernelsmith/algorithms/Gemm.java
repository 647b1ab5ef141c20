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
 * The matrix product. A workgroup makes a 128x128 block of the result and an invocation 8x8 of it, in registers. Slices
 * of both factors pass through two stages of shared memory: the next is loaded while the last is multiplied.
 */
final class Gemm {
    private static final int GROUP = 256;
    private static final int BLOCK = 128;
    private static final int OWN = 8;
    private static final int DEPTH = 8;
    private static final int LOADS = BLOCK * DEPTH / GROUP;

    /** A slice of {@code a} is stored transposed, and the gap keeps those stores in different banks. */
    private static final int PITCH = BLOCK + 4;

    private static final int STAGE = DEPTH * PITCH;

    private Gemm() {}

    static Grid grid(int m, int n) {
        return Grid.workgroups(Tiles.cover(n, BLOCK), Tiles.cover(m, BLOCK));
    }

    @Kernel(workgroupSize = GROUP)
    static void multiply(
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
        int top = blockRow * BLOCK;
        int left = blockColumn * BLOCK;
        int x = lane % (BLOCK / OWN);
        int y = lane / (BLOCK / OWN);
        float[] sums = new float[OWN * OWN];
        float[] nextA = new float[LOADS];
        float[] nextB = new float[LOADS];
        int slices = k / DEPTH + (k % DEPTH == 0 ? 0 : 1);

        load(lane, top, left, 0, n, k, a, b, nextA, nextB);
        for (int slice = 0; slice < slices; slice++) {
            int stage = (slice & 1) * STAGE;
            for (int i = 0; i < LOADS; i++) {
                slicesA[stage + depthOfA(lane) * PITCH + rowOfA(lane, i)] = nextA[i];
                slicesB[stage + depthOfB(lane, i) * PITCH + columnOfB(lane)] = nextB[i];
            }
            Workgroup.barrier();
            load(lane, top, left, (slice + 1) * DEPTH, n, k, a, b, nextA, nextB);
            for (int depth = 0; depth < DEPTH; depth++) accumulate(x, y, stage + depth * PITCH, slicesA, slicesB, sums);
        }

        for (int i = 0; i < OWN; i++) {
            for (int j = 0; j < OWN; j++) {
                if (place(y, i) < m - top && place(x, j) < n - left) {
                    update(c, (top + place(y, i)) * n + left + place(x, j), alpha * sums[i * OWN + j], beta);
                }
            }
        }
    }

    /** Past the depth both factors must be 0. What is read past the last row or column reaches no stored result. */
    private static void load(
            int lane, int top, int left, int start, int n, int k, float[] a, float[] b, float[] nextA, float[] nextB) {
        for (int i = 0; i < LOADS; i++) {
            nextA[i] = a[depthOfA(lane) < k - start ? (top + rowOfA(lane, i)) * k + start + depthOfA(lane) : -1];
            nextB[i] = b[depthOfB(lane, i) < k - start ? (start + depthOfB(lane, i)) * n + left + columnOfB(lane) : -1];
        }
    }

    private static void accumulate(int x, int y, int offset, float[] slicesA, float[] slicesB, float[] sums) {
        float[] column = new float[OWN];
        float[] row = new float[OWN];
        for (int i = 0; i < OWN; i++) column[i] = slicesA[offset + place(y, i)];
        for (int j = 0; j < OWN; j++) row[j] = slicesB[offset + place(x, j)];
        for (int i = 0; i < OWN; i++) {
            for (int j = 0; j < OWN; j++) sums[i * OWN + j] += column[i] * row[j];
        }
    }

    /** As in BLAS, an old value is not read when {@code beta} is 0, so it may be NaN. */
    static void update(float[] result, int index, float product, float beta) {
        result[index] = beta == 0 ? product : product + beta * result[index];
    }

    /** An invocation owns four neighbours in each half of the block, which one instruction can load. */
    private static int place(int owner, int i) {
        return i / 4 * (BLOCK / 2) + owner * 4 + i % 4;
    }

    private static int depthOfA(int lane) {
        return lane % DEPTH;
    }

    private static int rowOfA(int lane, int i) {
        return lane / DEPTH + i * (GROUP / DEPTH);
    }

    private static int depthOfB(int lane, int i) {
        return lane / BLOCK + i * (GROUP / BLOCK);
    }

    private static int columnOfB(int lane) {
        return lane % BLOCK;
    }
}
