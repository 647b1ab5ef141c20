package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.ElementType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link GpuBuffer}. Queued work holds this, so that the buffer itself can become unreachable. */
final class Storage {
    private final ElementType type;
    private final int length;
    private @Nullable DeviceBuffer buffer;
    private @Nullable FaultReport spoiledBy;

    Storage(ElementType type, DeviceBuffer buffer) {
        this.type = type;
        this.length = buffer.length();
        this.buffer = buffer;
    }

    ElementType type() {
        return type;
    }

    int length() {
        return length;
    }

    long bytes() {
        return (long) length * type.bytes();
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
        return "GpuBuffer<" + type + "[]> of length " + length;
    }
}
