package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.fourier.Plan;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.Objects;

/**
 * The discrete Fourier transform of one shape, whose lengths may be any numbers.
 *
 * <pre>{@code
 * try (Fft<float[]> fft = Fft.complex(gpu, float[].class, 4096)) {
 *     fft.forward(signals, spectra);
 *     fft.inverse(spectra, signals);
 * }
 * }</pre>
 *
 * <p>A complex number is two elements, of which the real part is the first. Several dimensions are stored row after row. A
 * buffer holds any number of signals or spectra, one after another, and a call transforms them all.
 *
 * <p>The work is queued, as a launch is, and may be part of a graph. An instance keeps tables on the device, so make it
 * once, outside any capture, and close it after the graphs that use it. Threads may share it.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
public final class Fft<A> implements AutoCloseable {
    private final Plan<A> plan;
    private volatile boolean closed;

    private Fft(Gpu gpu, Class<A> type, boolean isReal, int[] shape) {
        Objects.requireNonNull(gpu, "gpu is null");
        Objects.requireNonNull(type, "type is null");
        int[] lengths = Objects.requireNonNull(shape, "shape is null").clone();
        if (lengths.length == 0 || Arrays.stream(lengths).anyMatch(length -> length < 1))
            throw new IllegalArgumentException(
                    "shape must be one or more positive lengths, not " + Arrays.toString(lengths));
        plan = new Plan<>(gpu, type, isReal, lengths);
    }

    /**
     * {@return the transform of complex signals}
     *
     * @param type {@code float[].class} or {@code double[].class}
     * @param shape a signal's length, or its rows and columns, and so on for more dimensions
     * @throws IllegalArgumentException if the type is another, a length is not positive, or the shape is too large
     */
    public static <A> Fft<A> complex(Gpu gpu, Class<A> type, int... shape) {
        return new Fft<>(gpu, type, false, shape);
    }

    /**
     * {@return the transform of real signals} A row of {@code n} numbers has the first {@code n / 2 + 1} complex
     * numbers of its spectrum, since the others follow from those. The arguments are those of {@link #complex}.
     */
    public static <A> Fft<A> real(Gpu gpu, Class<A> type, int... shape) {
        return new Fft<>(gpu, type, true, shape);
    }

    /** {@return the elements that one signal takes in a buffer} */
    public int signalLength() {
        return plan.signalLength();
    }

    /** {@return the elements that one spectrum takes in a buffer} */
    public int spectrumLength() {
        return plan.spectrumLength();
    }

    /**
     * Sets each spectrum's value {@code k} to the sum of {@code signal[j] * exp(-2 pi i j k / n)}. The two buffers may be
     * one, or overlap. If they do not, the signals stay as they are.
     *
     * @throws IllegalArgumentException unless the buffers hold equally many whole signals and spectra
     */
    public void forward(GpuBuffer<A> signals, GpuBuffer<A> spectra) {
        int batch = batch("signals", signals, signalLength(), "spectra", spectra, spectrumLength());
        if (batch > 0) plan.run(batch, false, signals, spectra);
    }

    /**
     * Undoes {@link #forward}, so it divides by the number of points. It takes its buffers by the same rules. For real
     * signals it ignores the imaginary parts that must be zero.
     */
    public void inverse(GpuBuffer<A> spectra, GpuBuffer<A> signals) {
        int batch = batch("spectra", spectra, spectrumLength(), "signals", signals, signalLength());
        if (batch > 0) plan.run(batch, true, spectra, signals);
    }

    private int batch(String inName, GpuBuffer<A> in, int inLength, String outName, GpuBuffer<A> out, int outLength) {
        if (closed) throw new IllegalStateException("This Fft is closed");
        int length = Require.lengthOf(inName, in);
        if (length % inLength != 0) {
            throw new IllegalArgumentException(
                    inName + " must have a multiple of " + inLength + " elements, not " + length);
        }
        Require.length(outName, out, (long) (length / inLength) * outLength);
        return length / inLength;
    }

    /** Frees the tables, once queued work no longer needs them. */
    @Override
    public void close() {
        closed = true;
        plan.close();
    }
}
