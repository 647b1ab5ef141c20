package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.data.Shape;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link GpuBuffer}. Queued work holds this, so that the buffer itself can become unreachable. */
final class Storage {
    private final Shape shape;
    private @Nullable DeviceBuffer buffer;
    private @Nullable FaultReport spoiledBy;

    Storage(Shape shape, DeviceBuffer buffer) {
        this.shape = shape;
        this.buffer = buffer;
    }

    Shape shape() {
        return shape;
    }

    boolean isClosed() {
        return buffer == null;
    }

    DeviceBuffer buffer() {
        return Objects.requireNonNull(buffer);
    }

    /** Marks this closed, and hands over the driver's buffer. */
    DeviceBuffer detach() {
        DeviceBuffer detached = buffer();
        buffer = null;
        return detached;
    }

    /** The fault that had spoiled the elements at the last fence that was settled. */
    @Nullable
    FaultReport spoiledBy() {
        return spoiledBy;
    }

    void setSpoiledBy(@Nullable FaultReport fault) {
        spoiledBy = fault;
    }

    @Override
    public String toString() {
        return "GpuBuffer of " + shape;
    }
}
