package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.lists.Histograms;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;

/**
 * Algorithms on buffers of floats. {@link Numbers} has most of them, and the rules for all.
 *
 * <pre>{@code
 * Floats floats = new Floats(gpu);
 * floats.sort(buffer);
 * float total = floats.sum(buffer);
 * }</pre>
 */
public final class Floats extends Numbers<float[]> {
    /** Makes an instance, which is cheap and may be shared by threads. */
    public Floats(Gpu gpu) {
        super(gpu, float[].class);
    }

    /** {@return the sum, which is 0 for no elements} */
    public float sum(GpuBuffer<float[]> values) {
        return read(result -> sum(values, result))[0];
    }

    /** {@return the least element, as by {@link Math#min(float, float)}} There must be one. */
    public float min(GpuBuffer<float[]> values) {
        return read(result -> min(values, result))[0];
    }

    /** {@return the greatest element, as by {@link Math#max(float, float)}} There must be one. */
    public float max(GpuBuffer<float[]> values) {
        return read(result -> max(values, result))[0];
    }

    /** {@return the sum of the products {@code x[i] * y[i]}} */
    public float dot(GpuBuffer<float[]> x, GpuBuffer<float[]> y) {
        return read(result -> dot(x, y, result))[0];
    }

    /**
     * Sets {@code counts} to the number of values in each of as many equal bins from {@code low} to {@code high}. The
     * last bin includes {@code high}. NaN and values outside the range are not counted.
     */
    public void histogram(GpuBuffer<float[]> values, float low, float high, GpuBuffer<int[]> counts) {
        checkHistogram(values, counts);
        float scale = counts.length() / (high - low);
        if (!(scale >= Float.MIN_NORMAL && Float.isFinite(scale))) throw badRange(low, high, counts.length());
        Histograms.ofFloats(gpu, values, low, high, scale, counts);
    }
}
