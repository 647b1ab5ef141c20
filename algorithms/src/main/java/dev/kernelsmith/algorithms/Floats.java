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
        return new ReductionsGpu(gpu).sumOfFloats(Grid.of(Require.lengthOf("values", values)), values);
    }

    /** Puts {@link #sum(GpuBuffer)} in a buffer of one element. */
    public void sum(GpuBuffer<float[]> values, GpuBuffer<float[]> result) {
        Objects.requireNonNull(values, "values is null");
        Reductions.into(gpu, float[].class, new ReductionsGpu(gpu)::sumOfFloats, values, result);
    }

    /** {@return the least element, as by {@link Math#min(float, float)}} There must be one. */
    public float min(GpuBuffer<float[]> values) {
        return new ReductionsGpu(gpu).minOfFloats(Grid.of(Require.elements("values", values)), values);
    }

    /** Puts {@link #min(GpuBuffer)} in a buffer of one element. */
    public void min(GpuBuffer<float[]> values, GpuBuffer<float[]> result) {
        Require.elements("values", values);
        Reductions.into(gpu, float[].class, new ReductionsGpu(gpu)::minOfFloats, values, result);
    }

    /** {@return the greatest element, as by {@link Math#max(float, float)}} There must be one. */
    public float max(GpuBuffer<float[]> values) {
        return new ReductionsGpu(gpu).maxOfFloats(Grid.of(Require.elements("values", values)), values);
    }

    /** Puts {@link #max(GpuBuffer)} in a buffer of one element. */
    public void max(GpuBuffer<float[]> values, GpuBuffer<float[]> result) {
        Require.elements("values", values);
        Reductions.into(gpu, float[].class, new ReductionsGpu(gpu)::maxOfFloats, values, result);
    }

    /** {@return the first index of the greatest element, in the order of {@link Float#compare}} There must be one. */
    public int argMax(GpuBuffer<float[]> values) {
        return new ArgMaxGpu(gpu)
                .ofFloats(Grid.of(Require.elements("values", values)), values)
                .index();
    }

    /** Puts {@link #argMax(GpuBuffer)} in a buffer of one element. */
    public void argMax(GpuBuffer<float[]> values, GpuBuffer<int[]> result) {
        Grid grid = Grid.of(Require.elements("values", values));
        ArgMax.into(gpu, best -> new ArgMaxGpu(gpu).ofFloats(grid, values, best), result);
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
