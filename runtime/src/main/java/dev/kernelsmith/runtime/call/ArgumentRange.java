package dev.kernelsmith.runtime.call;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceRange;
import dev.kernelsmith.runtime.session.BufferState;
import dev.kernelsmith.runtime.session.ScratchCopies;

/** One distinct range of a buffer in a launch, with what the kernel does to it through all the parameters that get it. */
final class ArgumentRange {
    private final BufferState state;
    private final int firstArgument;
    private final boolean result;
    private boolean bound;
    private boolean read;
    private boolean written;
    private boolean filled;

    /** How many flat values from its start the launch can touch. */
    private int reach;

    ArgumentRange(BufferState state, int firstArgument, boolean result) {
        this.result = result;
        this.state = state;
        this.firstArgument = firstArgument;
    }

    /** Adds what one parameter does, to how many outermost elements, and whether that is to write all there are. */
    void add(Access access, int elements, boolean fills) {
        if (access != Access.NONE) {
            bound = true;
            read |= access.reads();
            written |= access.writes();
            filled |= fills;
            reach = Math.max(reach, state.shape().flat(elements));
        }
    }

    BufferState state() {
        return state;
    }

    int firstArgument() {
        return firstArgument;
    }

    /** Whether the kernel uses more than its length. */
    boolean isBound() {
        return bound;
    }

    boolean isWritten() {
        return written;
    }

    /** Whether it takes the value that the kernel returns. No parameter shares such a range. */
    boolean isResult() {
        return result;
    }

    boolean isSameAs(BufferState other) {
        return !result
                && state.hasRootOf(other)
                && state.start() == other.start()
                && state.shape().length() == other.shape().length();
    }

    /** Whether the launch may write an element through one of them and touch it through the other. */
    boolean interferesWith(ArgumentRange other) {
        return !result
                && !other.result
                && (written || other.written)
                && state.overlaps(reach, other.state, other.reach);
    }

    DeviceRange onDevice() {
        return new DeviceRange(state.buffer(), state.start(), state.shape().flatLength());
    }

    DeviceBuffer copyThrough(ScratchCopies copies) {
        return copies.add(state, valuesIn(), valuesBack());
    }

    /** The flat values that {@link #copyThrough} moves. */
    long copyCost() {
        return (long) valuesIn() + valuesBack();
    }

    private int valuesIn() {
        return !bound || (filled && !read) ? 0 : state.shape().flatLength();
    }

    private int valuesBack() {
        return written ? reach : 0;
    }
}
