package dev.kernelsmith.conformance.slices;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.conformance.slices.Parts.Cell;
import dev.kernelsmith.conformance.slices.Parts.Colour;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;

/**
 * Kernels in which an invocation reads through {@code x} what it writes through {@code y}. Each works on a block of its
 * own from {@code p} and {@code q} on, so Java's answer is that for one array with the slices' offsets added to those.
 */
final class Overlaps {
    static final int BLOCK = 16;
    private static final int RUN = 6;

    record Pair(int[] x, int[] y) {}

    private Overlaps() {}

    @Kernel
    static void bytes(@GlobalId int i, int p, int q, byte[] x, byte[] y) {
        for (int k = i * BLOCK; k < i * BLOCK + RUN; k++) y[q + k] += (byte) (3 * x[p + k]);
    }

    @Kernel
    static void booleans(@GlobalId int i, int p, int q, boolean[] x, boolean[] y) {
        for (int k = i * BLOCK; k < i * BLOCK + RUN; k++) y[q + k] = !x[p + k];
    }

    @Kernel
    static void shorts(@GlobalId int i, int p, int q, short[] x, short[] y) {
        for (int k = i * BLOCK; k < i * BLOCK + RUN; k++) y[q + k] = (short) (x[p + k] + 1);
    }

    /** If the arrays were apart, {@code x[p + first]} could stay in a register. */
    @Kernel
    static void ints(@GlobalId int i, int p, int q, int[] x, int[] y) {
        int first = i * BLOCK;
        for (int k = first; k < first + RUN; k++) y[q + k] += 3 * x[p + k] + x[p + first];
    }

    @Kernel
    static void longs(@GlobalId int i, int p, int q, long[] x, long[] y) {
        for (int k = i * BLOCK; k < i * BLOCK + RUN; k++) y[q + k] -= x[p + k];
    }

    @Kernel
    static void colours(@GlobalId int i, int p, int q, Colour[] x, Colour[] y) {
        for (int k = i * BLOCK; k < i * BLOCK + RUN; k++) {
            if (x[p + k] != Colour.RED) y[q + k] = x[p + k];
        }
    }

    @Kernel
    static void cells(@GlobalId int i, int p, int q, Cell[] x, Cell[] y) {
        for (int k = i * BLOCK; k < i * BLOCK + RUN; k++)
            y[q + k] = new Cell(x[p + k].count() + 1, x[p + k].colour(), x[p + k].weight());
    }

    @Kernel
    static void rows(@GlobalId int i, int p, int q, byte[][] x, byte[][] y) {
        for (int k = i * BLOCK; k < i * BLOCK + RUN; k++) y[q + k][0] += x[p + k][0];
        System.arraycopy(x[p + i * BLOCK + RUN - 1], 0, y[q + i * BLOCK], 1, 2);
    }

    @Kernel
    static void atomics(@GlobalId int i, int p, int q, int[] x, int[] y) {
        for (int k = i * BLOCK; k < i * BLOCK + RUN; k++) Atomics.add(y, q + k, Atomics.get(x, p + k));
    }

    @Kernel
    static void copiesInts(@GlobalId int i, int p, int q, int[] x, int[] y) {
        System.arraycopy(x, p + i * BLOCK, y, q + i * BLOCK, RUN);
    }

    @Kernel
    static void copiesCells(@GlobalId int i, int p, int q, Cell[] x, Cell[] y) {
        boolean isEven = i % 2 == 0;
        Cell[] source = isEven ? x : y;
        Cell[] target = isEven ? y : x;
        System.arraycopy(source, (isEven ? p : q) + i * BLOCK, target, (isEven ? q : p) + i * BLOCK, RUN);
    }

    @Kernel
    static void pair(@GlobalId int i, int p, int q, Pair arrays) {
        ints(i, p, q, arrays.x(), arrays.y());
    }

    @Kernel(reduce = Reduce.SUM)
    static int total(@GlobalId int i, int p, int q, int[] x, int[] y) {
        ints(i, p, q, x, y);
        return x[p + i * BLOCK + RUN - 1];
    }

    /** With aligned arrays, its loads and its stores could each be one vector. */
    @Kernel
    static void quads(@GlobalId int i, int[] x, int[] y) {
        reverse(i * BLOCK, i * BLOCK, x, y);
    }

    static void reverse(int from, int to, int[] x, int[] y) {
        int a = x[from];
        int b = x[from + 1];
        int c = x[from + 2];
        int d = x[from + 3];
        y[to] = d;
        y[to + 1] = c;
        y[to + 2] = b;
        y[to + 3] = a;
    }

    @Kernel
    static void three(@GlobalId int i, int p, int q, int r, int[] x, int[] y, int[] z) {
        for (int k = i * BLOCK; k < i * BLOCK + RUN; k++) {
            y[q + k] += x[p + k];
            z[r + k] ^= y[q + k] + x[p + k];
        }
    }

    @Kernel(workgroupSize = 64)
    static void acrossABarrier(@GlobalId int i, int[] x, int[] y, int[] seen) {
        y[i] = 100 + i;
        Workgroup.barrier();
        seen[i] = x[i];
    }

    @Kernel
    static void padded(@GlobalId int i, @Pad(-7) int[] x, int[] y) {
        y[0] = x[-1];
        y[1] = x[x.length] + x[1] + 100 * x.length + 1000 * y.length;
    }

    @Kernel
    static void moves(@GlobalId int i, int p, int q, byte[] x, byte[] y) {
        y[q + i] = (byte) (x[p + i] + 9);
    }

    @Kernel(boundsChecks = false)
    static void movesUnchecked(@GlobalId int i, int p, int q, byte[] x, byte[] y) {
        y[q + i] = (byte) (x[p + i] | 9);
    }
}
