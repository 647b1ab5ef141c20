package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.data.ArrayShape;

/**
 * Stands for a {@code GpuBuffer} below the public API. Nothing that is queued holds it, so its buffer is freed once it is
 * unreachable. Compared by identity.
 */
public final class BufferHandle {
    private final Buffers owner;
    private final BufferState state;
    private final Owners.Watch watch;

    /** The session has been entered. */
    BufferHandle(Buffers owner, BufferState state, Session session) {
        this.owner = owner;
        this.state = state;
        watch = session.owners().watch(this, () -> state.release(session.driver()));
    }

    /** The session has been entered. A second call does nothing. */
    void release() {
        watch.release();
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
