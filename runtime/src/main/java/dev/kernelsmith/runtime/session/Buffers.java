package dev.kernelsmith.runtime.session;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.data.Destination;
import dev.kernelsmith.runtime.data.HostArray;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Trace;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes, moves and frees the buffers of one {@code Gpu}. Ranges count flat values from the start of the buffer or
 * slice, and have been checked.
 */
public final class Buffers {
    private final Session session;

    /**
     * One part of a read.
     *
     * @param role names the buffer at the start of a message
     */
    record Read(BufferHandle buffer, int offset, Destination target, String role) {}

    public Buffers(Session session) {
        this.session = session;
    }

    public BufferHandle allocate(ArrayShape shape) {
        // Its need for new memory is not yet known, so it waits only if earlier commands hold too much.
        Capture capture = session.enterOrCapture(session.deadline(), 1);
        try {
            DeviceBuffer kept = capture == null ? null : capture.scratch().reuse(shape);
            BufferHandle buffer = kept == null
                    ? create(shape, 0, () -> make(shape.flatType(), shape.flatLength(), null))
                    : new BufferHandle(this, new BufferState(shape, kept), session);
            if (capture != null) {
                capture.adopt(buffer);
            }
            return buffer;
        } finally {
            session.leave();
        }
    }

    public BufferHandle upload(Object array) {
        return upload(HostArray.of(Objects.requireNonNull(array, "array is null"), () -> "The array"));
    }

    BufferHandle upload(HostArray source) {
        ArrayShape shape = source.shape();
        HostSpan values = source.values();
        Capture.refuseUpload();
        session.enter(session.deadline(), Math.max(1, shape.bytes()));
        try {
            return create(
                    shape,
                    shape.bytes(),
                    () -> shape.isFlat()
                            ? obtain(() -> session.tracer()
                                    .upload(values, () -> session.driver().upload(source.array())))
                            : make(values.type(), values.length(), values));
        } finally {
            session.leave();
        }
    }

    /**
     * Makes the buffer that stands for an array in one launch. The session has been entered.
     *
     * @param values what the device needs of the elements, if anything
     */
    public DeviceBuffer lend(KernelDescriptor kernel, HostArray array, Access access, @Nullable HostSpan values) {
        ArrayShape shape = array.shape();
        if (!shape.isFlat()) {
            boolean unbound = access == Access.NONE && !session.driver().usesJavaHeap();
            return make(shape.flatType(), unbound ? 0 : shape.flatLength(), values);
        }
        Supplier<DeviceBuffer> maker = () -> session.driver().lendFor(kernel, array.array(), access);
        return obtain(values == null ? maker : () -> session.tracer().upload(values, maker));
    }

    /** Makes a buffer of these values, or of zeros. The session has been entered. */
    public DeviceBuffer make(ElementType type, int length, @Nullable HostSpan values) {
        DeviceBuffer buffer = obtain(() -> session.driver().allocate(type.arrayType(), length));
        try {
            if (values != null && values.length() > 0) {
                session.tracer().run(new DeviceCommand.Write(buffer, 0, values));
            }
            return buffer;
        } catch (RuntimeException | Error e) {
            session.driver().release(buffer);
            throw e;
        }
    }

    /** Makes a slice, whose range counts outermost elements. It needs no lock, since each use checks it again. */
    public BufferHandle slice(BufferHandle buffer, int offset, int length) {
        session.checkOpen();
        stateOf(buffer, "The buffer");
        BufferHandle slice = new BufferHandle(buffer, offset, length);
        Capture capture = Capture.in(session);
        if (capture != null) {
            capture.adoptSlice(slice);
        }
        return slice;
    }

    public void write(BufferHandle buffer, int offset, HostSpan source) {
        Capture.refuseUpload();
        fillWithWords(buffer, offset, source);
    }

    /** Writes values that nobody changes afterwards, so that a capture can keep them. */
    public void fillWithWords(BufferHandle buffer, int offset, HostSpan words) {
        int at = buffer.state().start() + offset;
        overwrite(null, buffer, words.length(), words.bytes(), target -> new DeviceCommand.Write(target, at, words));
    }

    public void fill(BufferHandle buffer, int offset, int length, Object value) {
        ElementType type = buffer.shape().flatType();
        int at = buffer.state().start() + offset;
        overwrite(null, buffer, length, 0, target -> new DeviceCommand.Fill(type, target, at, length, value));
    }

    public void copy(BufferHandle source, int sourceOffset, BufferHandle target, int targetOffset, int length) {
        ElementType type = source.shape().flatType();
        int from = source.state().start() + sourceOffset;
        int at = target.state().start() + targetOffset;
        overwrite(
                source,
                target,
                length,
                0,
                to -> new DeviceCommand.Copy(
                        Trace.Kind.COPY, type, source.state().buffer(), from, to, at, length));
    }

    public void read(BufferHandle buffer, int offset, Destination target) {
        read(List.of(new Read(buffer, offset, target, "The buffer")));
    }

    /** Reads all the parts as they are at one time. If it fails, no target has changed. */
    void read(List<Read> parts) {
        Deadline deadline = session.deadline();
        startRead(parts, true).await(deadline);
    }

    /** Reads a buffer that the user does not know of, so that a fault is thrown as it is. */
    public void readResult(BufferHandle buffer, Destination target) {
        Deadline deadline = session.deadline();
        startRead(List.of(new Read(buffer, 0, target, "The result")), false).await(deadline);
    }

    public <A> CompletableFuture<A> readAsync(BufferHandle buffer, int offset, A array, Destination target) {
        return readAsync(List.of(new Read(buffer, offset, target, "The buffer")), () -> array);
    }

    /** @param result makes the future's value, once the targets are filled */
    <A> CompletableFuture<A> readAsync(List<Read> parts, Supplier<A> result) {
        long bytes =
                parts.stream().mapToLong(part -> part.target().span().bytes()).sum();
        return session.futures().submit(session.deadline(), bytes, () -> {
            Readback readback = startRead(parts, true);
            return future -> readback.complete(future, result);
        });
    }

    /** Makes several calls with none of another thread between them. They will hold this many bytes until they have run. */
    void together(long heldBytes, Runnable calls) {
        session.enterOrCapture(session.deadline(), heldBytes);
        try {
            calls.run();
        } finally {
            session.leave();
        }
    }

    public void close(BufferHandle buffer) {
        session.runUnlessClosed(buffer::release);
    }

    public boolean isUsable(BufferHandle buffer) {
        return buffer.owner() == this && !buffer.state().isClosed();
    }

    /** Checks that a buffer is open and belongs here. The session has been entered. */
    public BufferState stateOf(BufferHandle buffer, String role) {
        if (buffer.owner() != this) {
            throw new IllegalArgumentException(role + " belongs to another Gpu: " + buffer);
        }
        if (buffer.state().isClosed()) {
            throw new IllegalStateException(role + " is closed: " + buffer);
        }
        return buffer.state();
    }

    /** Queues or captures a command that gives this many of a buffer's values new contents. */
    private void overwrite(
            @Nullable BufferHandle source,
            BufferHandle target,
            int length,
            long stagedBytes,
            Function<DeviceBuffer, DeviceCommand> command) {
        Capture capture = session.enterOrCapture(session.deadline(), stagedBytes);
        try {
            BufferState from = source == null ? null : stateOf(source, "The buffer");
            BufferState to = stateOf(target, source == null ? "The buffer" : "The target of the copy");
            if (capture != null) {
                capture.uses(target);
                capture.uses(Objects.requireNonNullElse(source, target));
            }
            if (length > 0 || source == null) {
                Effect effect =
                        new Effect.Overwrite(from, to, length == to.shape().flatLength());
                session.give(new Operation(length == 0 ? null : command.apply(to.buffer()), effect), capture);
            }
        } finally {
            session.leave();
            Reference.reachabilityFence(source);
            Reference.reachabilityFence(target);
        }
    }

    private Readback startRead(List<Read> parts, boolean namesBuffers) {
        Readback readback = new Readback(session);
        session.enter(session.deadline(), 0);
        try {
            parts.forEach(part -> stateOf(part.buffer(), part.role()));
            for (Read part : parts) {
                BufferState state = part.buffer().state();
                readback.add(state.buffer(), state.start() + part.offset(), part.target());
                session.record(new Effect.Read(state, readback, namesBuffers), 0);
            }
            readback.start();
            return readback;
        } catch (RuntimeException | Error e) {
            readback.discard();
            throw e;
        } finally {
            session.leave();
            Reference.reachabilityFence(parts);
        }
    }

    /** The session has been entered. */
    private BufferHandle create(ArrayShape shape, long stagedBytes, Supplier<DeviceBuffer> maker) {
        DeviceLimits.checkSize(session.info(), shape);
        BufferState state = new BufferState(shape, maker.get());
        BufferHandle buffer = new BufferHandle(this, state, session);
        session.record(
                new Effect.Overwrite(null, state, true), state.buffer().isReused() ? stagedBytes : shape.bytes());
        return buffer;
    }

    private DeviceBuffer obtain(Supplier<DeviceBuffer> maker) {
        return session.owners().obtain(maker);
    }
}
