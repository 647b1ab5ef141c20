package dev.kernelsmith.conformance.slices;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Pad;

/** The kernels that the cases give slices. */
final class Parts {
    enum Colour {
        RED,
        GREEN,
        BLUE
    }

    record Cell(int count, Colour colour, float weight) {}

    private Parts() {}

    @Kernel
    static void bytes(@GlobalId int i, byte[] x, byte[] y) {
        y[i] += (byte) (x[i] + x.length);
    }

    @Kernel
    static void booleans(@GlobalId int i, boolean[] x, boolean[] y) {
        y[i] = !x[i];
    }

    @Kernel
    static void shorts(@GlobalId int i, short[] x, short[] y) {
        y[i] = (short) (x[i] + y.length);
    }

    @Kernel
    static void reversed(@GlobalId int i, short[] x, short[] y) {
        y[i] = x[x.length - 1 - i];
    }

    @Kernel
    static void ints(@GlobalId int i, int[] x, int[] y) {
        y[i] += 3 * x[i] + x.length;
    }

    @Kernel
    static void longs(@GlobalId int i, long[] x, long[] y) {
        y[i] -= x[i];
    }

    @Kernel
    static void colours(@GlobalId int i, Colour[] x, Colour[] y) {
        if (x[i] != Colour.RED) y[i] = x[i];
    }

    @Kernel
    static void cells(@GlobalId int i, Cell[] x, Cell[] y) {
        y[i] = new Cell(x[i].count() + y[i].count(), x[i].colour(), y[i].weight());
    }

    @Kernel
    static void rows(@GlobalId int i, byte[][] x, byte[][] y) {
        y[i][i % y[i].length] = (byte) (x[i][0] + x.length);
    }

    /** Its result depends on whether {@code x} and {@code y} are the same. */
    @Kernel
    static void storeThenLoad(@GlobalId int i, int[] x, int[] y) {
        y[i] = 5;
        y[i] += x[i];
    }

    @Kernel
    static void window(@GlobalId int i, @Pad(0) int[] x, @Pad(0) int[] w, int[] measured, int[] y) {
        y[i] = x[i - 1] + x[i] + x[i + 1] + w[i] + 1000 * measured.length;
    }

    @Kernel
    static void scatter(@GlobalId int i, int first, byte[] y) {
        y[first + i] = 9;
    }

    @Kernel(boundsChecks = false)
    static void scatterUnchecked(@GlobalId int i, int first, byte[] y, int[] z) {
        y[first + i] = 9;
        z[first + i] = 9;
    }
}
