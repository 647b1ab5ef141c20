package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.Driver;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state behind a {@code GpuBuffer}. Queued work holds this, so that the buffer itself can become unreachable. */
public final class BufferState {
    private final ArrayShape shape;
    private final int[] lengths;
    private @Nullable DeviceBuffer buffer;
    private @Nullable FaultReport spoiledBy;
    private @Nullable ScratchMemory scratch;

    BufferState(ArrayShape shape, DeviceBuffer buffer) {
        this.shape = shape;
        this.buffer = buffer;
        lengths = shape.lengths();
    }

    public ArrayShape shape() {
        return shape;
    }

    /** Those of the shape, which all launches share. Not to be changed. */
    public int[] lengths() {
        return lengths;
    }

    boolean isClosed() {
        return buffer == null;
    }

    public DeviceBuffer buffer() {
        return Objects.requireNonNull(buffer);
    }

    /** Says where its memory goes when it is closed, if not back to the driver. */
    void setScratch(@Nullable ScratchMemory keeper) {
        scratch = keeper;
    }

    /** Marks this closed, and gives up the driver's buffer. */
    void release(Driver driver) {
        DeviceBuffer detached = buffer();
        buffer = null;
        if (scratch == null) {
            driver.release(detached);
        } else {
            scratch.keep(shape, detached);
        }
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
