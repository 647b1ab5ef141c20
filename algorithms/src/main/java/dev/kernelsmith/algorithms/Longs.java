package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.lists.Histograms;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;

/**
 * Algorithms on buffers of longs. {@link Numbers} has most of them, and the rules for all. The device must have the feature {@code i64}.
 *
 * <pre>{@code
 * Longs longs = new Longs(gpu);
 * longs.sort(buffer);
 * long total = longs.sum(buffer);
 * }</pre>
 */
public final class Longs extends Numbers<long[]> {
    /** Makes an instance, which is cheap and may be shared by threads. */
    public Longs(Gpu gpu) {
        super(gpu, long[].class);
    }

    /** {@return the sum, which is 0 for no elements} */
    public long sum(GpuBuffer<long[]> values) {
        return read(result -> sum(values, result))[0];
    }

    /** {@return the least element} There must be one. */
    public long min(GpuBuffer<long[]> values) {
        return read(result -> min(values, result))[0];
    }

    /** {@return the greatest element} There must be one. */
    public long max(GpuBuffer<long[]> values) {
        return read(result -> max(values, result))[0];
    }

    /** {@return the sum of the products {@code x[i] * y[i]}} */
    public long dot(GpuBuffer<long[]> x, GpuBuffer<long[]> y) {
        return read(result -> dot(x, y, result))[0];
    }

    /** Sets each of {@code counts} to the number of values that equal its index. Other values are not counted. */
    public void histogram(GpuBuffer<long[]> values, GpuBuffer<int[]> counts) {
        checkHistogram(values, counts);
        Histograms.ofLongs(gpu, values, counts);
    }
}
