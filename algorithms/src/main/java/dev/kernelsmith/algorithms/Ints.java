package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.lists.Histograms;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;

/**
 * Algorithms on buffers of ints. {@link Numbers} has most of them, and the rules for all.
 *
 * <pre>{@code
 * Ints ints = new Ints(gpu);
 * ints.sort(buffer);
 * int total = ints.sum(buffer);
 * }</pre>
 */
public final class Ints extends Numbers<int[]> {
    /** Makes an instance, which is cheap and may be shared by threads. */
    public Ints(Gpu gpu) {
        super(gpu, int[].class);
    }

    /** {@return the sum, which is 0 for no elements} */
    public int sum(GpuBuffer<int[]> values) {
        return read(result -> sum(values, result))[0];
    }

    /** {@return the least element} There must be one. */
    public int min(GpuBuffer<int[]> values) {
        return read(result -> min(values, result))[0];
    }

    /** {@return the greatest element} There must be one. */
    public int max(GpuBuffer<int[]> values) {
        return read(result -> max(values, result))[0];
    }

    /** {@return the sum of the products {@code x[i] * y[i]}} */
    public int dot(GpuBuffer<int[]> x, GpuBuffer<int[]> y) {
        return read(result -> dot(x, y, result))[0];
    }

    /** Sets each of {@code counts} to the number of values that equal its index. Other values are not counted. */
    public void histogram(GpuBuffer<int[]> values, GpuBuffer<int[]> counts) {
        checkHistogram(values, counts);
        Histograms.ofInts(gpu, values, counts);
    }
}
