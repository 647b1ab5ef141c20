package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.sparse.Product;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Objects;

/**
 * Products of sparse matrices and vectors. The work is queued, as a launch is, and is shared out evenly whatever the
 * lengths of the rows. One device gives the same bits on every run.
 *
 * <p>A wrong length, or a result that overlaps an input, is an {@link IllegalArgumentException}. The device checks the
 * matrix's contents in every product. If {@code rowStart} or a column is wrong, that is a fault, which is thrown when you
 * read the result.
 */
public final class SparseMatrices {
    private final Gpu gpu;

    /** Makes an instance, which is cheap and may be shared by threads. */
    public SparseMatrices(Gpu gpu) {
        this.gpu = Objects.requireNonNull(gpu, "gpu is null");
    }

    /** Sets {@code y} to {@code alpha * a * x + beta * y}. Where {@code beta} is 0, the old {@code y} is not read. */
    public void multiply(float alpha, GpuBuffer<FloatCsr> a, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y) {
        try (GpuBuffer<int[]> rowStart = Objects.requireNonNull(a, "a is null").component("rowStart", int[].class);
                GpuBuffer<int[]> column = a.component("column", int[].class);
                GpuBuffer<float[]> value = a.component("value", float[].class)) {
            checked(a, rowStart, column, value, x, y).ofFloats(alpha, value, x, beta, y);
        }
    }

    /** The same for doubles. */
    public void multiply(
            double alpha, GpuBuffer<DoubleCsr> a, GpuBuffer<double[]> x, double beta, GpuBuffer<double[]> y) {
        try (GpuBuffer<int[]> rowStart = Objects.requireNonNull(a, "a is null").component("rowStart", int[].class);
                GpuBuffer<int[]> column = a.component("column", int[].class);
                GpuBuffer<double[]> value = a.component("value", double[].class)) {
            checked(a, rowStart, column, value, x, y).ofDoubles(alpha, value, x, beta, y);
        }
    }

    private <A> Product checked(
            GpuBuffer<?> a,
            GpuBuffer<int[]> rowStart,
            GpuBuffer<int[]> column,
            GpuBuffer<A> value,
            GpuBuffer<A> x,
            GpuBuffer<A> y) {
        Require.elements("a.rowStart", rowStart);
        Require.length("a.value", value, column.length());
        Require.length("x", x, a.scalar("columns", int.class));
        Require.length("y", y, rowStart.length() - 1L);
        Require.distinct("y", y, "x", x);
        Require.distinct("y", y, "a.value", value);
        if ((long) y.length() + column.length() > Product.MOST_STEPS)
            throw new IllegalArgumentException("a may have " + Product.MOST_STEPS + " rows and entries together");
        return new Product(gpu, rowStart, column);
    }
}
