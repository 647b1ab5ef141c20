package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.data.ArrayShape;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a {@code GpuBuffer} below the public API. Nothing that is queued holds it, so its buffer is freed once it is
 * unreachable. Compared by identity.
 */
public final class BufferHandle {
    private final Buffers owner;
    private final BufferState state;
    private final Session session;

    /** What a slice was cut from, which it keeps from being collected. */
    private final @Nullable BufferHandle parent;

    /** A slice has nothing to free. */
    private final Owners.@Nullable Watch watch;

    /** The session has been entered. */
    BufferHandle(Buffers owner, BufferState state, Session session) {
        this.owner = owner;
        this.state = state;
        this.session = session;
        parent = null;
        watch = session.owners().watch(this, () -> state.release(session.driver()));
    }

    /** A slice, whose range counts outermost elements and has been checked. */
    BufferHandle(BufferHandle parent, int offset, int length) {
        this.parent = parent;
        owner = parent.owner;
        session = parent.session;
        state = new BufferState(parent.state, offset, length);
        watch = null;
    }

    /** The session has been entered. A second call does nothing. */
    void release() {
        if (watch == null) {
            state.release(session.driver());
        } else {
            watch.release();
        }
    }

    /** What this slice was cut from. */
    BufferHandle parent() {
        return Objects.requireNonNull(parent);
    }

    public Buffers owner() {
        return owner;
    }

    public BufferState state() {
        return state;
    }

    public ArrayShape shape() {
        return state.shape();
    }

    @Override
    public String toString() {
        return state.toString();
    }
}
