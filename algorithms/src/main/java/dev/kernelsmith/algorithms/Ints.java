package dev.kernelsmith.algorithms;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.Objects;

/**
 * Algorithms on buffers of ints.
 *
 * <pre>{@code
 * Ints ints = new Ints(gpu);
 * ints.sort(buffer);
 * int total = ints.sum(buffer);
 * }</pre>
 *
 * <p>A method that returns a value waits for it. The others queue their work, as a launch does. A buffer of the wrong
 * length is an {@link IllegalArgumentException}. Sums wrap around, as in Java.
 */
public final class Ints {
    private final Gpu gpu;

    /** Makes an instance, which is cheap and may be shared by threads. */
    public Ints(Gpu gpu) {
        this.gpu = Objects.requireNonNull(gpu, "gpu is null");
    }

    /** {@return the sum, which is 0 for no elements} */
    public int sum(GpuBuffer<int[]> values) {
        return Reductions.read(gpu, int[].class, result -> sum(values, result))[0];
    }

    /** Puts {@link #sum(GpuBuffer)} in a buffer of one element. */
    public void sum(GpuBuffer<int[]> values, GpuBuffer<int[]> result) {
        Objects.requireNonNull(values, "values is null");
        Require.length("result", result, 1);
        Reductions.reduce(gpu, int[].class, new ReductionsGpu(gpu)::sumInts, values, result);
    }

    /** {@return the least element} There must be one. */
    public int min(GpuBuffer<int[]> values) {
        return Reductions.read(gpu, int[].class, result -> min(values, result))[0];
    }

    /** Puts {@link #min(GpuBuffer)} in a buffer of one element. */
    public void min(GpuBuffer<int[]> values, GpuBuffer<int[]> result) {
        Require.elements("values", values);
        Require.length("result", result, 1);
        Reductions.reduce(gpu, int[].class, new ReductionsGpu(gpu)::minInts, values, result);
    }

    /** {@return the greatest element} There must be one. */
    public int max(GpuBuffer<int[]> values) {
        return Reductions.read(gpu, int[].class, result -> max(values, result))[0];
    }

    /** Puts {@link #max(GpuBuffer)} in a buffer of one element. */
    public void max(GpuBuffer<int[]> values, GpuBuffer<int[]> result) {
        Require.elements("values", values);
        Require.length("result", result, 1);
        Reductions.reduce(gpu, int[].class, new ReductionsGpu(gpu)::maxInts, values, result);
    }

    /** {@return the first index of the greatest element} There must be one. */
    public int argMax(GpuBuffer<int[]> values) {
        return Reductions.read(gpu, int[].class, result -> argMax(values, result))[0];
    }

    /** Puts {@link #argMax(GpuBuffer)} in a buffer of one element. */
    public void argMax(GpuBuffer<int[]> values, GpuBuffer<int[]> result) {
        Require.elements("values", values);
        Require.length("result", result, 1);
        ArgMax.Round first = (grid, keys, indices) -> new ArgMaxGpu(gpu).ofInts(grid, values, keys, indices);
        Reductions.into(gpu, int[].class, values, result, out -> ArgMax.find(gpu, values.length(), first, out));
    }

    /** Sets each of {@code sums} to the sum of the values up to and at its index. The two may overlap. */
    public void inclusiveScan(GpuBuffer<int[]> values, GpuBuffer<int[]> sums) {
        Scans.ofInts(gpu, true, values, sums);
    }

    /** Sets each of {@code sums} to the sum of the values before its index. The two may overlap. */
    public void exclusiveScan(GpuBuffer<int[]> values, GpuBuffer<int[]> sums) {
        Scans.ofInts(gpu, false, values, sums);
    }

    /** {@return a new buffer of the values at whose index {@code keep} is true, in order} The caller closes it. */
    public GpuBuffer<int[]> compact(GpuBuffer<int[]> values, GpuBuffer<boolean[]> keep) {
        return Compaction.compact(gpu, int[].class, new CompactionGpu(gpu)::copyInts, values, keep);
    }

    /** Sets each of {@code counts} to the number of values that equal its index. Other values are not counted. */
    public void histogram(GpuBuffer<int[]> values, GpuBuffer<int[]> counts) {
        Grid grid = Histograms.grid(Require.lengthOf("values", values));
        Require.elements("counts", counts);
        try (GpuBuffer<int[]> fresh = gpu.allocate(int[].class, counts.length())) {
            new HistogramsGpu(gpu).ofInts(grid, values, fresh);
            fresh.copyTo(counts);
        }
    }

    /** Sorts in ascending order. */
    public void sort(GpuBuffer<int[]> keys) {
        RadixSort.sort(gpu, Objects.requireNonNull(keys, "keys is null"), null);
    }

    /** Sorts the keys in ascending order, and moves each value with its key. Equal keys keep their order. */
    public void sort(GpuBuffer<int[]> keys, GpuBuffer<int[]> values) {
        Require.length("values", values, Require.lengthOf("keys", keys));
        Require.distinct("keys", keys, "values", values);
        RadixSort.sort(gpu, keys, values);
    }
}
