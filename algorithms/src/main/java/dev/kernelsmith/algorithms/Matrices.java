package dev.kernelsmith.algorithms;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.Objects;

/**
 * Products and transposes of float matrices that are stored row after row. The work is queued, as a launch is.
 *
 * <p>Each buffer must have exactly the elements of its shape, and the result must not overlap an input; otherwise a
 * method throws {@link IllegalArgumentException}. Where {@code beta} is 0, the result's old elements are not read.
 */
public final class Matrices {
    private final Gpu gpu;

    /** Makes an instance, which is cheap and may be shared by threads. */
    public Matrices(Gpu gpu) {
        this.gpu = Objects.requireNonNull(gpu, "gpu is null");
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
        Require.matrix("a", a, m, k);
        Require.matrix("b", b, k, n);
        Require.matrix("c", c, m, n);
        Require.distinct("c", c, "a", a);
        Require.distinct("c", c, "b", b);
        GemmGpu kernels = new GemmGpu(gpu);
        Grid grid = Gemm.grid(m, n);
        if (Gemm.isAligned(n, k)) {
            if (beta == 0) kernels.alignedReplacing(grid, m, n / 4, k / 4, alpha, a, b, c);
            else kernels.aligned(grid, m, n / 4, k / 4, alpha, a, b, beta, c);
        } else {
            if (beta == 0) kernels.anyShapeReplacing(grid, m, n, k, alpha, a, b, c);
            else kernels.anyShape(grid, m, n, k, alpha, a, b, beta, c);
        }
    }

    /** Sets {@code y} to {@code alpha * a * x + beta * y}, where {@code a} is m x n. */
    public void gemv(
            int m, int n, float alpha, GpuBuffer<float[]> a, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y) {
        Require.matrix("a", a, m, n);
        Require.length("x", x, n);
        Require.length("y", y, m);
        Require.distinct("y", y, "a", a);
        Require.distinct("y", y, "x", x);
        if (n >= Gemv.LONG_ROW) new GemvGpu(gpu).longRows(Grid.workgroups(m), alpha, a, x, beta, y);
        else new GemvGpu(gpu).shortRows(Grid.of(m), alpha, a, x, beta, y);
    }

    /** Sets {@code result} (n x m) to the transpose of {@code a} (m x n). */
    public void transpose(int m, int n, GpuBuffer<float[]> a, GpuBuffer<float[]> result) {
        Require.matrix("a", a, m, n);
        Require.matrix("result", result, n, m);
        Require.distinct("result", result, "a", a);
        new TransposeGpu(gpu).transpose(Transpose.grid(m, n), m, n, a, result);
    }
}
