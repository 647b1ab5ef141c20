package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.runtime.GpuBuffer;
import java.util.HashMap;
import java.util.Map;

/** The buffers of one call. Each is made when it is first needed, and most calls need none. */
final class Scratch<A> implements AutoCloseable {
    /** What a buffer is for. */
    enum Use {
        BETWEEN_PASSES,
        BETWEEN_OTHER_PASSES,
        CONVOLUTION
    }

    private final Precision<A> precision;
    private final int signals;
    private final int length;
    private final Map<Use, GpuBuffer<A>> buffers = new HashMap<>();

    Scratch(Precision<A> precision, int signals, int length) {
        this.precision = precision;
        this.signals = signals;
        this.length = length;
    }

    Port<A> port(Use use) {
        return Port.packed(buffers.computeIfAbsent(use, key -> precision.allocate(2 * signals * length)), length);
    }

    @Override
    public void close() {
        buffers.values().forEach(GpuBuffer::close);
    }
}
