package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.descriptor.Access;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Trace;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes, moves and frees the buffers of one {@link Gpu}. Ranges and types have been checked. */
final class Buffers {
    private final Session session;
    private final ReferenceQueue<GpuBuffer<?>> unreachable = new ReferenceQueue<>();
    private final Map<Storage, Watch> open = new HashMap<>();

    /** Brings a storage back when its buffer was forgotten. */
    private static final class Watch extends WeakReference<GpuBuffer<?>> {
        final Storage storage;

        Watch(GpuBuffer<?> buffer, ReferenceQueue<GpuBuffer<?>> queue) {
            super(buffer, queue);
            storage = buffer.storage();
        }
    }

    Buffers(Session session) {
        this.session = session;
    }

    <A> GpuBuffer<A> allocate(Class<A> arrayType, ElementType type, int length) {
        return create(arrayType, type, length, () -> session.driver().allocate(arrayType, length));
    }

    <A> GpuBuffer<A> upload(Class<A> arrayType, A array) {
        HostSpan source = HostSpan.of(Objects.requireNonNull(array, "array is null"));
        return create(
                arrayType,
                source.type(),
                source.length(),
                () -> session.tracer().upload(source, () -> session.driver().upload(array)));
    }

    /** Makes the buffer that stands for an array in one launch. The session has been entered. */
    DeviceBuffer lend(Object array, Access access) {
        Supplier<DeviceBuffer> maker = () -> session.driver().lend(array, access);
        boolean copies = access != Access.NONE && access != Access.FILL;
        return obtain(copies ? () -> session.tracer().upload(HostSpan.of(array), maker) : maker);
    }

    /** The same for one window of an array, whose elements the launch may or may not need. */
    DeviceBuffer lendPart(HostSpan part, boolean needsElements) {
        DeviceBuffer buffer = obtain(() -> session.driver().allocate(part.type().arrayType(), part.length()));
        try {
            if (needsElements) {
                send(buffer, 0, part);
            }
            return buffer;
        } catch (RuntimeException | Error e) {
            session.driver().release(buffer);
            throw e;
        }
    }

    void write(GpuBuffer<?> buffer, int offset, HostSpan source) {
        use(buffer, source.bytes(), storage -> {
            send(storage.buffer(), offset, source);
            session.record(new Effect.Overwrite(null, storage, source.length() == storage.length()), source.bytes());
        });
    }

    void fill(GpuBuffer<?> buffer, int offset, int length, Object value) {
        use(buffer, 0, storage -> {
            if (length > 0) {
                move(
                        Trace.Kind.FILL,
                        storage,
                        length,
                        () -> session.driver().fill(storage.buffer(), offset, length, value));
            }
            session.record(new Effect.Overwrite(null, storage, length == storage.length()), 0);
        });
    }

    void copy(GpuBuffer<?> source, int sourceOffset, GpuBuffer<?> target, int targetOffset, int length) {
        use(source, 0, from -> {
            Storage to = storageOf(target, "The target of the copy");
            if (length > 0) {
                move(
                        Trace.Kind.COPY,
                        to,
                        length,
                        () -> session.driver().copy(from.buffer(), sourceOffset, to.buffer(), targetOffset, length));
                session.record(new Effect.Overwrite(from, to, length == to.length()), 0);
            }
        });
        Reference.reachabilityFence(target);
    }

    void read(GpuBuffer<?> buffer, int offset, HostSpan target) {
        Deadline deadline = session.deadline();
        startRead(buffer, offset, target).await(deadline);
    }

    <A> CompletableFuture<A> readAsync(GpuBuffer<A> buffer, int offset, A array) {
        HostSpan target = HostSpan.of(array);
        return session.futures().submit(session.deadline(), target.bytes(), () -> {
            Readback readback = startRead(buffer, offset, target);
            return future -> readback.complete(future, array);
        });
    }

    void close(GpuBuffer<?> buffer) {
        session.runUnlessClosed(() -> release(buffer.storage()));
    }

    boolean isUsable(GpuBuffer<?> buffer) {
        return buffer.owner() == this && !buffer.storage().isClosed();
    }

    /** Checks that a buffer is open and belongs here. The session has been entered. */
    Storage storageOf(GpuBuffer<?> buffer, String role) {
        if (buffer.owner() != this) {
            throw new IllegalArgumentException(role + " belongs to another Gpu: " + buffer);
        }
        if (buffer.storage().isClosed()) {
            throw new IllegalStateException(role + " is closed: " + buffer);
        }
        return buffer.storage();
    }

    private void send(DeviceBuffer buffer, int offset, HostSpan source) {
        if (source.length() > 0) {
            session.tracer()
                    .run(
                            Trace.Kind.UPLOAD,
                            source::toString,
                            source.bytes(),
                            () -> session.driver().write(buffer, offset, source));
        }
    }

    private void move(Trace.Kind kind, Storage target, int length, Runnable command) {
        session.tracer()
                .run(
                        kind,
                        () -> target.type() + "[" + length + "]",
                        (long) length * target.type().bytes(),
                        command);
    }

    private Readback startRead(GpuBuffer<?> buffer, int offset, HostSpan target) {
        Readback readback = new Readback(session);
        use(buffer, 0, storage -> {
            readback.add(storage.buffer(), offset, target);
            session.record(new Effect.Read(storage, readback), 0);
            readback.start();
        });
        return readback;
    }

    private void use(GpuBuffer<?> buffer, long stagedBytes, Consumer<Storage> command) {
        session.enter(session.deadline(), stagedBytes);
        try {
            command.accept(storageOf(buffer, "The buffer"));
        } finally {
            session.leave();
            Reference.reachabilityFence(buffer);
        }
    }

    private <A> GpuBuffer<A> create(Class<A> arrayType, ElementType type, int length, Supplier<DeviceBuffer> maker) {
        long bytes = (long) length * type.bytes();
        session.enter(session.deadline(), bytes);
        try {
            DeviceLimits.checkSize(session.info(), type, length);
            Storage storage = new Storage(type, obtain(maker));
            GpuBuffer<A> buffer = new GpuBuffer<>(this, arrayType, storage);
            open.put(storage, new Watch(buffer, unreachable));
            session.record(new Effect.Overwrite(null, storage, true), bytes);
            return buffer;
        } finally {
            session.leave();
        }
    }

    /** The collector feels no pressure from device memory, so it is asked for forgotten buffers when that runs out. */
    private DeviceBuffer obtain(Supplier<DeviceBuffer> maker) {
        for (Reference<?> watch = unreachable.poll(); watch != null; watch = unreachable.poll()) {
            release(((Watch) watch).storage);
        }
        try {
            return maker.get();
        } catch (GpuException e) {
            System.gc();
            List<Watch> forgotten =
                    open.values().stream().filter(watch -> watch.refersTo(null)).toList();
            if (forgotten.isEmpty()) {
                throw e;
            }
            forgotten.forEach(watch -> release(watch.storage));
            return maker.get();
        }
    }

    private void release(Storage storage) {
        if (open.remove(storage) != null) {
            session.driver().release(storage.detach());
        }
    }
}
