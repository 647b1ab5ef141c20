package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.Driver;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state behind a {@code GpuBuffer}. Queued work holds this, so that the buffer itself can become unreachable. A slice
 * is a range of its <em>root</em>, the buffer that owns the memory.
 */
public final class BufferState {
    private final ArrayShape shape;
    private final int[] lengths;
    private final @Nullable BufferState parent;
    private final BufferState root;
    private final int start;
    private final Spoilage spoilage;
    private boolean closed;

    // Only an open root has these.
    private @Nullable DeviceBuffer buffer;
    private @Nullable ScratchMemory scratch;

    BufferState(ArrayShape shape, DeviceBuffer buffer) {
        this.shape = shape;
        this.buffer = buffer;
        lengths = shape.lengths();
        parent = null;
        root = this;
        start = 0;
        spoilage = new Spoilage();
    }

    /** A slice, whose range counts outermost elements and has been checked. */
    BufferState(BufferState parent, int offset, int length) {
        this.parent = parent;
        shape = parent.shape.withLength(length);
        lengths = shape.lengths();
        root = parent.root;
        start = parent.start + parent.shape.flat(offset);
        // An empty slice shares no element, but can be spoiled as an empty buffer can.
        spoilage = shape.flatLength() == 0 ? new Spoilage() : parent.spoilage;
    }

    public ArrayShape shape() {
        return shape;
    }

    /** Those of the shape, which all launches share. Not to be changed. */
    public int[] lengths() {
        return lengths;
    }

    /** The root's buffer, in which the flat values begin at {@link #start}. */
    public DeviceBuffer buffer() {
        return Objects.requireNonNull(root.buffer);
    }

    public int start() {
        return start;
    }

    /** Whether it has all the elements of its root. */
    public boolean isWhole() {
        return lengths[0] == root.lengths[0];
    }

    public boolean hasRootOf(BufferState other) {
        return root.equals(other.root);
    }

    public boolean overlaps(BufferState other) {
        return overlaps(shape.flatLength(), other, other.shape.flatLength());
    }

    /** The same for only so many flat values from the start of each. */
    public boolean overlaps(int values, BufferState other, int otherValues) {
        return hasRootOf(other) && Math.max(start, other.start) < Math.min(start + values, other.start + otherValues);
    }

    boolean isClosed() {
        for (BufferState each = this; each != null; each = each.parent) {
            if (each.closed) {
                return true;
            }
        }
        return false;
    }

    /** Says where its memory goes when it is closed, if not back to the driver. */
    void setScratch(@Nullable ScratchMemory keeper) {
        scratch = keeper;
    }

    /** Marks this closed, and gives up the driver's buffer if it owns one. */
    void release(Driver driver) {
        DeviceBuffer detached = buffer;
        closed = true;
        buffer = null;
        if (detached == null) {
            return;
        }
        if (scratch == null) {
            driver.release(detached);
        } else {
            scratch.keep(shape, detached);
        }
    }

    /** The fault that had spoiled any of the elements at the last fence that was settled. */
    @Nullable
    FaultReport spoiledBy() {
        return spoilage.causeIn(spoilageStart(), spoilageEnd());
    }

    /**
     * Notes a command that has written here.
     *
     * @param wholly whether it has left none of the old elements
     * @param cause the fault that has spoiled what it wrote
     */
    void written(boolean wholly, @Nullable FaultReport cause) {
        if (wholly) {
            spoilage.heal(spoilageStart(), spoilageEnd());
        }
        if (cause != null) {
            spoilage.spoil(spoilageStart(), spoilageEnd(), cause);
        }
    }

    private int spoilageStart() {
        return shape.flatLength() == 0 ? 0 : start;
    }

    private int spoilageEnd() {
        return shape.flatLength() == 0 ? 1 : start + shape.flatLength();
    }

    @Override
    public String toString() {
        String own = "GpuBuffer of " + shape;
        int stride = root.shape.flat(1);
        return isWhole()
                ? own
                : own + " (a slice of " + root.shape + (stride == 0 ? "" : " at " + start / stride) + ")";
    }
}
