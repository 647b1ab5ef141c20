package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.lists.Histograms;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;

/**
 * Algorithms on buffers of doubles. {@link Numbers} has most of them, and the rules for all. The device must have the features {@code f64} and {@code i64}.
 *
 * <pre>{@code
 * Doubles doubles = new Doubles(gpu);
 * doubles.sort(buffer);
 * double total = doubles.sum(buffer);
 * }</pre>
 */
public final class Doubles extends Numbers<double[]> {
    /** Makes an instance, which is cheap and may be shared by threads. */
    public Doubles(Gpu gpu) {
        super(gpu, double[].class);
    }

    /** {@return the sum, which is 0 for no elements} */
    public double sum(GpuBuffer<double[]> values) {
        return read(result -> sum(values, result))[0];
    }

    /** {@return the least element, as by {@link Math#min(double, double)}} There must be one. */
    public double min(GpuBuffer<double[]> values) {
        return read(result -> min(values, result))[0];
    }

    /** {@return the greatest element, as by {@link Math#max(double, double)}} There must be one. */
    public double max(GpuBuffer<double[]> values) {
        return read(result -> max(values, result))[0];
    }

    /** {@return the sum of the products {@code x[i] * y[i]}} */
    public double dot(GpuBuffer<double[]> x, GpuBuffer<double[]> y) {
        return read(result -> dot(x, y, result))[0];
    }

    /**
     * Sets {@code counts} to the number of values in each of as many equal bins from {@code low} to {@code high}. The
     * last bin includes {@code high}. NaN and values outside the range are not counted.
     */
    public void histogram(GpuBuffer<double[]> values, double low, double high, GpuBuffer<int[]> counts) {
        checkHistogram(values, counts);
        double scale = counts.length() / (high - low);
        if (!(scale >= Double.MIN_NORMAL && Double.isFinite(scale))) throw badRange(low, high, counts.length());
        Histograms.ofDoubles(gpu, values, low, high, scale, counts);
    }
}
