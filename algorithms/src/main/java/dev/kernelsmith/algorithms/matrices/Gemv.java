package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.BFloat16;
import dev.kernelsmith.intrinsic.Half;

/** The kernels for a matrix times a vector, one for each type of the matrix's elements. */
final class Gemv {
    // The elements of a matrix that an invocation takes together.
    static final int RUN_OF_FLOATS = 4;
    static final int RUN_OF_DOUBLES = 2;
    static final int RUN_OF_SHORTS = 8;
    static final int RUN_OF_BYTES = 16;

    /** The columns that share a scale in a matrix of bytes. */
    static final int SCALED_BLOCK = 32;

    private Gemv() {}

    @Kernel(workgroupSize = Strip.GROUP)
    static void floats(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupId(Axis.Y) int part,
            int m,
            int partLength,
            float alpha,
            float[] a,
            float[] x,
            float beta,
            float[] y) {
        float[][] sums = new float[Strip.ROWS][1];
        new Strip(m, x.length, partLength, RUN_OF_FLOATS, lane, group, part)
                .multiply(
                        new Terms.OfFloats(index -> a[index], (row, column) -> 1, x, sums),
                        new Sums.OfFloats(sums, alpha, beta, y));
    }

    @Kernel(workgroupSize = Strip.GROUP)
    static void doubles(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupId(Axis.Y) int part,
            int m,
            int partLength,
            double alpha,
            double[] a,
            double[] x,
            double beta,
            double[] y) {
        double[][] sums = new double[Strip.ROWS][1];
        new Strip(m, x.length, partLength, RUN_OF_DOUBLES, lane, group, part)
                .multiply(new Terms.OfDoubles(a, x, sums), new Sums.OfDoubles(sums, alpha, beta, y));
    }

    @Kernel(workgroupSize = Strip.GROUP)
    static void halves(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupId(Axis.Y) int part,
            int m,
            int partLength,
            float alpha,
            short[] a,
            float[] x,
            float beta,
            float[] y) {
        float[][] sums = new float[Strip.ROWS][1];
        new Strip(m, x.length, partLength, RUN_OF_SHORTS, lane, group, part)
                .multiply(
                        new Terms.OfFloats(index -> Half.toFloat(a[index]), (row, column) -> 1, x, sums),
                        new Sums.OfFloats(sums, alpha, beta, y));
    }

    @Kernel(workgroupSize = Strip.GROUP)
    static void bfloat16(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupId(Axis.Y) int part,
            int m,
            int partLength,
            float alpha,
            short[] a,
            float[] x,
            float beta,
            float[] y) {
        float[][] sums = new float[Strip.ROWS][1];
        new Strip(m, x.length, partLength, RUN_OF_SHORTS, lane, group, part)
                .multiply(
                        new Terms.OfFloats(index -> BFloat16.toFloat(a[index]), (row, column) -> 1, x, sums),
                        new Sums.OfFloats(sums, alpha, beta, y));
    }

    @Kernel(workgroupSize = Strip.GROUP)
    static void bytes(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupId(Axis.Y) int part,
            int m,
            int partLength,
            float alpha,
            byte[] a,
            float[] scales,
            float[] x,
            float beta,
            float[] y) {
        float[][] sums = new float[Strip.ROWS][1];
        int blocks = (x.length + SCALED_BLOCK - 1) >>> Integer.numberOfTrailingZeros(SCALED_BLOCK);
        Terms.Scales byBlock = (row, column) -> scales[row * blocks + column / SCALED_BLOCK];
        new Strip(m, x.length, partLength, RUN_OF_BYTES, lane, group, part)
                .multiply(
                        new Terms.OfFloats(index -> a[index], byBlock, x, sums),
                        new Sums.OfFloats(sums, alpha, beta, y));
    }
}
