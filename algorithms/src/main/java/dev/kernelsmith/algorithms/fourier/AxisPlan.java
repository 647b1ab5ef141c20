package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.runtime.GpuBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The transform of any length along one axis. A length with a large prime factor becomes a convolution with a chirp,
 * after Bluestein, which takes two transforms of at least twice the length.
 */
final class AxisPlan<A> {
    /** A kernel's indices run to four times as far before it tests them, and must not wrap around. */
    static final int MOST_VALUES = 1 << 29;

    /** A larger batch goes through its scratch buffers in parts. */
    private static final long MOST_SCRATCH_BYTES = 256 << 20;

    private final Precision<A> precision;
    private final int length;
    private final Passes<A> passes;

    /** The chirp, and then the conjugate of its padded conjugate's spectrum, divided by the padded length. */
    private final @Nullable GpuBuffer<A> factors;

    /** @param inner how many transforms are interleaved in a signal */
    AxisPlan(Precision<A> precision, Tables<A> tables, int length, int inner, boolean isComplex) {
        this.precision = precision;
        this.length = length;
        Planner planner = new Planner(precision, isComplex);
        if (Planner.isSmooth(length)) {
            passes = new Passes<>(precision, planner, tables, length, inner);
            factors = null;
            return;
        }
        int room = valuesIn(precision.gpu.info().maxBufferBytes());
        int padded = planner.padded(2L * length - 1, Math.min(room / inner, room - length), inner);
        if (padded == 0) {
            throw new IllegalArgumentException("A transform of length " + length
                    + " has a prime factor above 61, so it needs scratch buffers of several times its size. Those"
                    + " would exceed the limit of " + room
                    + " complex values on this device. Choose a length with smaller factors.");
        }
        passes = new Passes<>(precision, planner, tables, padded, inner);
        factors = tables.roots(length + padded, 2L * length, i -> i < length ? chirp(i) : filter(i - length, padded));
        Port<A> filter = Port.packed(factors, padded).skipping(length);
        try (Scratch<A> scratch = new Scratch<>(precision, 1, padded)) {
            new Passes<>(precision, planner, tables, padded, 1)
                    .run(1, filter, filter.conjugated().dividedBy(padded), null, scratch);
        }
    }

    private int valuesIn(long bytes) {
        return (int) Math.min(MOST_VALUES, bytes / (2L * precision.bytes()));
    }

    private long chirp(long place) {
        return place * place % (2L * length);
    }

    /** {@return the power in the conjugate chirp, which runs both ways from 0 and wraps around} */
    private long filter(int place, int padded) {
        int distance = Math.min(place, padded - place);
        return distance < length ? 2L * length - chirp(distance) : -1;
    }

    void run(int signals, Port<A> from, Port<A> to, boolean inverse) {
        Port<A> source = inverse ? from.conjugated() : from;
        Port<A> target = inverse ? to.conjugated().dividedBy(length) : to;
        int room = valuesIn(Math.min(MOST_SCRATCH_BYTES, precision.gpu.info().maxBufferBytes()));
        int atOnce = Math.max(1, Math.min(signals, room / passes.values()));
        try (Scratch<A> scratch = new Scratch<>(precision, atOnce, passes.values())) {
            for (int left = signals; left > 0; left -= atOnce) {
                int done = signals - left;
                forward(
                        Math.min(atOnce, left),
                        source.skipping(done * from.pitch()),
                        target.skipping(done * to.pitch()),
                        scratch);
            }
        }
    }

    private void forward(int signals, Port<A> from, Port<A> to, Scratch<A> scratch) {
        if (factors == null) {
            passes.run(signals, from, to, null, scratch);
            return;
        }
        // A pass multiplies what it stores by the conjugates of its factors.
        Port<A> product = scratch.port(Scratch.Use.CONVOLUTION);
        passes.run(signals, from.withFactors(0), product.withFactors(length).conjugated(), factors, scratch);
        passes.run(signals, product, to.withFactors(0).conjugated(), factors, scratch);
    }
}
