package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** Queues the product of a matrix and a vector. The arguments have been checked. */
public record VectorProducts(Gpu gpu) {
    /** A multiple of every run. */
    private static final int SHORTEST_PART = 8192;

    /** Launches one kernel. */
    private interface Launch<A> {
        void queue(GemvGpu kernels, Grid grid, int m, int partLength, Result.Target<A> y);
    }

    /** {@return the scales that a row of so many bytes has} */
    public static int scalesInRow(int n) {
        return Blocking.cover(n, Gemv.SCALED_BLOCK);
    }

    public void ofFloats(GpuBuffer<float[]> a, GpuBuffer<float[]> x, Result<float[]> y) {
        queue(
                Gemv.RUN_OF_FLOATS,
                x,
                y,
                (kernels, grid, m, part, to) ->
                        kernels.floats(grid, m, part, (float) to.alpha(), a, x, (float) to.beta(), to.buffer()));
    }

    public void ofDoubles(GpuBuffer<double[]> a, GpuBuffer<double[]> x, Result<double[]> y) {
        queue(
                Gemv.RUN_OF_DOUBLES,
                x,
                y,
                (kernels, grid, m, part, to) ->
                        kernels.doubles(grid, m, part, to.alpha(), a, x, to.beta(), to.buffer()));
    }

    public void ofHalves(GpuBuffer<short[]> a, GpuBuffer<float[]> x, Result<float[]> y) {
        queue(
                Gemv.RUN_OF_SHORTS,
                x,
                y,
                (kernels, grid, m, part, to) ->
                        kernels.halves(grid, m, part, (float) to.alpha(), a, x, (float) to.beta(), to.buffer()));
    }

    public void ofBFloat16(GpuBuffer<short[]> a, GpuBuffer<float[]> x, Result<float[]> y) {
        queue(
                Gemv.RUN_OF_SHORTS,
                x,
                y,
                (kernels, grid, m, part, to) ->
                        kernels.bfloat16(grid, m, part, (float) to.alpha(), a, x, (float) to.beta(), to.buffer()));
    }

    public void ofBytes(GpuBuffer<byte[]> a, GpuBuffer<float[]> scales, GpuBuffer<float[]> x, Result<float[]> y) {
        queue(
                Gemv.RUN_OF_BYTES,
                x,
                y,
                (kernels, grid, m, part, to) ->
                        kernels.bytes(grid, m, part, (float) to.alpha(), a, scales, x, (float) to.beta(), to.buffer()));
    }

    private <A> void queue(int run, GpuBuffer<A> x, Result<A> y, Launch<A> launch) {
        int m = y.buffer().length();
        int n = x.length();
        int workgroups = Blocking.cover(m, Strip.rows(n, run));
        int partLength = Splitting.partLength(n, workgroups, Strip.ROWS, SHORTEST_PART);
        int parts = Blocking.cover(n, partLength);
        y.inParts(
                gpu,
                parts,
                target -> launch.queue(new GemvGpu(gpu), Grid.workgroups(workgroups, parts), m, partLength, target));
    }
}
