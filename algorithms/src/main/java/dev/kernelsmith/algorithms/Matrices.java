package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.matrices.MatrixProducts;
import dev.kernelsmith.algorithms.matrices.Product;
import dev.kernelsmith.algorithms.matrices.Result;
import dev.kernelsmith.algorithms.matrices.VectorProducts;
import dev.kernelsmith.intrinsic.BFloat16;
import dev.kernelsmith.intrinsic.Half;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Objects;

/**
 * Products and transposes of matrices that are stored row after row. The work is queued, as a launch is.
 *
 * <p>Each buffer must have exactly the elements of its shape, and the result must not overlap an input; otherwise a
 * method throws {@link IllegalArgumentException}. Where {@code beta} is 0, the result's old elements are not read.
 */
public final class Matrices {
    private final MatrixProducts matrices;
    private final VectorProducts vectors;

    /** Makes an instance, which is cheap and may be shared by threads. */
    public Matrices(Gpu gpu) {
        this(new MatrixProducts(Objects.requireNonNull(gpu, "gpu is null")));
    }

    Matrices(MatrixProducts matrices) {
        this.matrices = matrices;
        vectors = new VectorProducts(matrices.gpu());
    }

    /** Sets {@code c} (m x n) to {@code alpha * a * b + beta * c}, where {@code a} is m x k and {@code b} is k x n. */
    public void gemm(
            int m,
            int n,
            int k,
            float alpha,
            GpuBuffer<float[]> a,
            GpuBuffer<float[]> b,
            float beta,
            GpuBuffer<float[]> c) {
        gemm(ProductShape.of(m, n, k), alpha, a, b, beta, c);
    }

    /** Sets {@code c} (m x n) to {@code alpha * a * b + beta * c}, where {@code a} is m x k and {@code b} is k x n. */
    public void gemm(
            int m,
            int n,
            int k,
            double alpha,
            GpuBuffer<double[]> a,
            GpuBuffer<double[]> b,
            double beta,
            GpuBuffer<double[]> c) {
        gemm(ProductShape.of(m, n, k), alpha, a, b, beta, c);
    }

    /** Sets {@code c} to {@code alpha * a * b + beta * c}, with the shape's transposed factors and batch. */
    public void gemm(
            ProductShape shape,
            float alpha,
            GpuBuffer<float[]> a,
            GpuBuffer<float[]> b,
            float beta,
            GpuBuffer<float[]> c) {
        matrices.ofFloats(checked(shape, a, b, c), a, b, Result.of(alpha, beta, c));
    }

    /** Sets {@code c} to {@code alpha * a * b + beta * c}, with the shape's transposed factors and batch. */
    public void gemm(
            ProductShape shape,
            double alpha,
            GpuBuffer<double[]> a,
            GpuBuffer<double[]> b,
            double beta,
            GpuBuffer<double[]> c) {
        matrices.ofDoubles(checked(shape, a, b, c), a, b, Result.of(alpha, beta, c));
    }

    /** Sets {@code c} to {@code alpha * a * b + beta * c}, where the factors hold {@link Half halves}. The sums are floats. */
    public void gemmHalves(
            ProductShape shape,
            float alpha,
            GpuBuffer<short[]> a,
            GpuBuffer<short[]> b,
            float beta,
            GpuBuffer<float[]> c) {
        matrices.ofShorts(checked(shape, a, b, c), false, a, b, Result.of(alpha, beta, c));
    }

    /** The same as {@link #gemmHalves} for factors of {@link BFloat16 bfloat16 numbers}. */
    public void gemmBFloat16(
            ProductShape shape,
            float alpha,
            GpuBuffer<short[]> a,
            GpuBuffer<short[]> b,
            float beta,
            GpuBuffer<float[]> c) {
        matrices.ofShorts(checked(shape, a, b, c), true, a, b, Result.of(alpha, beta, c));
    }

    /** Sets {@code y} to {@code alpha * a * x + beta * y}, where {@code a} is m x n. */
    public void gemv(
            int m, int n, float alpha, GpuBuffer<float[]> a, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y) {
        checkVectorProduct(m, n, a, x, y);
        vectors.ofFloats(a, x, Result.of(alpha, beta, y));
    }

    /** Sets {@code y} to {@code alpha * a * x + beta * y}, where {@code a} is m x n. */
    public void gemv(
            int m,
            int n,
            double alpha,
            GpuBuffer<double[]> a,
            GpuBuffer<double[]> x,
            double beta,
            GpuBuffer<double[]> y) {
        checkVectorProduct(m, n, a, x, y);
        vectors.ofDoubles(a, x, Result.of(alpha, beta, y));
    }

    /** Sets {@code y} to {@code alpha * a * x + beta * y}, where {@code a} is m x n and holds {@link Half halves}. */
    public void gemvHalves(
            int m, int n, float alpha, GpuBuffer<short[]> a, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y) {
        checkVectorProduct(m, n, a, x, y);
        vectors.ofHalves(a, x, Result.of(alpha, beta, y));
    }

    /** The same as {@link #gemvHalves} for a matrix of {@link BFloat16 bfloat16 numbers}. */
    public void gemvBFloat16(
            int m, int n, float alpha, GpuBuffer<short[]> a, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y) {
        checkVectorProduct(m, n, a, x, y);
        vectors.ofBFloat16(a, x, Result.of(alpha, beta, y));
    }

    /**
     * Sets {@code y} to {@code alpha * a * x + beta * y}, where each element of the m x n matrix is a signed byte times a scale.
     *
     * @param scales one for each 32 neighbours in a row, and one for any that remain at its end, so m x ceil(n / 32)
     */
    public void gemvBytes(
            int m,
            int n,
            float alpha,
            GpuBuffer<byte[]> a,
            GpuBuffer<float[]> scales,
            GpuBuffer<float[]> x,
            float beta,
            GpuBuffer<float[]> y) {
        checkVectorProduct(m, n, a, x, y);
        Require.matrix("scales", scales, m, VectorProducts.scalesInRow(n));
        Require.distinct("y", y, "scales", scales);
        vectors.ofBytes(a, scales, x, Result.of(alpha, beta, y));
    }

    /** Sets {@code result} (n x m) to the transpose of {@code a} (m x n). */
    public void transpose(int m, int n, GpuBuffer<float[]> a, GpuBuffer<float[]> result) {
        checkTranspose(m, n, a, result);
        matrices.transposeFloats(m, n, a, result);
    }

    /** The same as {@link #transpose} for doubles. */
    public void transposeDoubles(int m, int n, GpuBuffer<double[]> a, GpuBuffer<double[]> result) {
        checkTranspose(m, n, a, result);
        matrices.transposeDoubles(m, n, a, result);
    }

    private static Product checked(ProductShape shape, GpuBuffer<?> a, GpuBuffer<?> b, GpuBuffer<?> c) {
        Product product = Objects.requireNonNull(shape, "shape is null").product();
        checkBatch("a", a, product.batch(), product.m(), product.k(), product.transposesA());
        checkBatch("b", b, product.batch(), product.k(), product.n(), product.transposesB());
        checkBatch("c", c, product.batch(), product.m(), product.n(), false);
        Require.distinct("c", c, "a", a);
        Require.distinct("c", c, "b", b);
        return product;
    }

    private static void checkBatch(
            String name, GpuBuffer<?> buffer, int batch, int rows, int columns, boolean isTransposed) {
        if (isTransposed) {
            checkBatch(name, buffer, batch, columns, rows, false);
        } else if (batch == 1) {
            Require.matrix(name, buffer, rows, columns);
        } else {
            String described = name + ", which is " + batch + " matrices of " + rows + "x" + columns + ",";
            long each = (long) rows * columns;
            if (batch > 0 && each > Integer.MAX_VALUE)
                throw new IllegalArgumentException(described + " is too large for a buffer");
            Require.length(described, buffer, batch * each);
        }
    }

    private static void checkVectorProduct(int m, int n, GpuBuffer<?> a, GpuBuffer<?> x, GpuBuffer<?> y) {
        Require.matrix("a", a, m, n);
        Require.length("x", x, n);
        Require.length("y", y, m);
        Require.distinct("y", y, "a", a);
        Require.distinct("y", y, "x", x);
    }

    private static void checkTranspose(int m, int n, GpuBuffer<?> a, GpuBuffer<?> result) {
        Require.matrix("a", a, m, n);
        Require.matrix("result", result, n, m);
        Require.distinct("result", result, "a", a);
    }
}
