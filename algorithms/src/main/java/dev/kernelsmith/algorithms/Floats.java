package dev.kernelsmith.algorithms;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Algorithms on buffers of floats.
 *
 * <pre>{@code
 * Floats floats = new Floats(gpu);
 * floats.sort(buffer);
 * float total = floats.sum(buffer);
 * }</pre>
 *
 * <p>A method that returns a value waits for it. The others queue their work, as a launch does. A buffer of the wrong
 * length is an {@link IllegalArgumentException}.
 *
 * <p>Sums are added as a tree, so they differ from a loop's by rounding, but a device gives the same bits on every run.
 */
public final class Floats {
    private final Gpu gpu;

    /** Makes an instance, which is cheap and may be shared by threads. */
    public Floats(Gpu gpu) {
        this.gpu = Objects.requireNonNull(gpu, "gpu is null");
    }

    /** {@return the sum, which is 0 for no elements} */
    public float sum(GpuBuffer<float[]> values) {
        return Reductions.read(gpu, float[].class, result -> sum(values, result))[0];
    }

    /** Puts {@link #sum(GpuBuffer)} in a buffer of one element. */
    public void sum(GpuBuffer<float[]> values, GpuBuffer<float[]> result) {
        Objects.requireNonNull(values, "values is null");
        Require.length("result", result, 1);
        Reductions.reduce(gpu, float[].class, new ReductionsGpu(gpu)::sumFloats, values, result);
    }

    /** {@return the least element, as by {@link Math#min(float, float)}} There must be one. */
    public float min(GpuBuffer<float[]> values) {
        return Reductions.read(gpu, float[].class, result -> min(values, result))[0];
    }

    /** Puts {@link #min(GpuBuffer)} in a buffer of one element. */
    public void min(GpuBuffer<float[]> values, GpuBuffer<float[]> result) {
        Require.elements("values", values);
        Require.length("result", result, 1);
        Reductions.reduce(gpu, float[].class, new ReductionsGpu(gpu)::minFloats, values, result);
    }

    /** {@return the greatest element, as by {@link Math#max(float, float)}} There must be one. */
    public float max(GpuBuffer<float[]> values) {
        return Reductions.read(gpu, float[].class, result -> max(values, result))[0];
    }

    /** Puts {@link #max(GpuBuffer)} in a buffer of one element. */
    public void max(GpuBuffer<float[]> values, GpuBuffer<float[]> result) {
        Require.elements("values", values);
        Require.length("result", result, 1);
        Reductions.reduce(gpu, float[].class, new ReductionsGpu(gpu)::maxFloats, values, result);
    }

    /** {@return the first index of the greatest element, in the order of {@link Float#compare}} There must be one. */
    public int argMax(GpuBuffer<float[]> values) {
        return Reductions.read(gpu, int[].class, result -> argMax(values, result))[0];
    }

    /** Puts {@link #argMax(GpuBuffer)} in a buffer of one element. */
    public void argMax(GpuBuffer<float[]> values, GpuBuffer<int[]> result) {
        Require.elements("values", values);
        Require.length("result", result, 1);
        ArgMax.find(
                gpu,
                values.length(),
                (grid, keys, indices) -> new ArgMaxGpu(gpu).ofFloats(grid, values, keys, indices),
                result);
    }

    /** Sets each of {@code sums} to the sum of the values up to and at its index. The two may overlap. */
    public void inclusiveScan(GpuBuffer<float[]> values, GpuBuffer<float[]> sums) {
        Scans.ofFloats(gpu, true, values, sums);
    }

    /** Sets each of {@code sums} to the sum of the values before its index. The two may overlap. */
    public void exclusiveScan(GpuBuffer<float[]> values, GpuBuffer<float[]> sums) {
        Scans.ofFloats(gpu, false, values, sums);
    }

    /** {@return a new buffer of the values at whose index {@code keep} is true, in order} The caller closes it. */
    public GpuBuffer<float[]> compact(GpuBuffer<float[]> values, GpuBuffer<boolean[]> keep) {
        return Compaction.compact(gpu, float[].class, new CompactionGpu(gpu)::copyFloats, values, keep);
    }

    /**
     * Sets {@code counts} to the number of values in each of as many equal bins from {@code low} to {@code high}. The
     * last bin includes {@code high}. NaN and values outside the range are not counted.
     */
    public void histogram(GpuBuffer<float[]> values, float low, float high, GpuBuffer<int[]> counts) {
        Grid grid = Histograms.grid(Require.lengthOf("values", values));
        Require.elements("counts", counts);
        float scale = counts.length() / (high - low);
        if (!(scale >= Float.MIN_NORMAL && Float.isFinite(scale))) {
            throw new IllegalArgumentException(
                    "The range from " + low + " to " + high + " cannot be cut into " + counts.length() + " bins");
        }
        try (GpuBuffer<int[]> fresh = gpu.allocate(int[].class, counts.length())) {
            new HistogramsGpu(gpu).ofFloats(grid, low, high, scale, values, fresh);
            fresh.copyTo(counts);
        }
    }

    /** Sorts in the order of {@link Float#compare}: -0 before 0, and NaN last. Every NaN becomes {@link Float#NaN}. */
    public void sort(GpuBuffer<float[]> keys) {
        sortAsInts(keys, null);
    }

    /** Sorts the keys as {@link #sort(GpuBuffer)} does, and moves each value with its key. Equal keys keep their order. */
    public void sort(GpuBuffer<float[]> keys, GpuBuffer<int[]> values) {
        Require.length("values", values, Require.lengthOf("keys", keys));
        sortAsInts(keys, values);
    }

    private void sortAsInts(GpuBuffer<float[]> keys, @Nullable GpuBuffer<int[]> values) {
        FloatOrderGpu order = new FloatOrderGpu(gpu);
        Grid grid = Grid.of(Require.lengthOf("keys", keys));
        try (GpuBuffer<int[]> ints = gpu.allocate(int[].class, keys.length())) {
            order.toKeys(grid, keys, ints);
            RadixSort.sort(gpu, ints, values);
            order.fromKeys(grid, ints, keys);
        }
    }
}
