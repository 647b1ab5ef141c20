package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.data.Destination;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.Download;
import dev.kernelsmith.runtime.driver.Fence;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The result of one call, on its way to the host: a fence, and the downloads that reach their targets if no fault is in
 * the way. It is started inside the session and then ended once, by {@link #await}, {@link #complete} or {@link #abandon}.
 */
public final class Readback {
    private final Session session;
    private final List<Part> parts = new ArrayList<>(2);
    private @Nullable Fence pending;
    private volatile @Nullable Failure failure;

    private record Part(Download download, Destination target, Tracer.@Nullable Followed followed) {
        void deliver() {
            long start = System.nanoTime();
            download.copyTo(target.span());
            target.decode();
            if (followed != null) {
                followed.trace().readBack(Trace.Stage.since(start));
                followed.report();
            }
        }
    }

    private record Failure(Supplier<? extends GpuException> exception, Runnable onDelivery) {}

    public Readback(Session session) {
        this.session = session;
    }

    public void add(DeviceBuffer buffer, int offset, Destination destination) {
        HostSpan target = destination.span();
        if (target.length() > 0) {
            Download[] started = new Download[1];
            Tracer.Followed followed = session.tracer()
                    .follow(
                            Trace.Kind.DOWNLOAD,
                            target::toString,
                            target.bytes(),
                            () -> started[0] = session.driver().download(buffer, offset, target.length()));
            // What may yet fail comes before what the user would see.
            parts.add(destination.isStaged() ? 0 : parts.size(), new Part(started[0], destination, followed));
        }
    }

    public void start() {
        Fence fence = session.fence();
        if (session.await(fence, 0)) {
            deliver();
        } else {
            session.hold();
            pending = fence;
        }
    }

    /** Makes the call fail. {@code onDelivery} runs if the caller does get the exception. */
    void fail(Supplier<KernelFaultException> exception, Runnable onDelivery) {
        failure = new Failure(exception, onDelivery);
    }

    public void await(Deadline deadline) {
        arrive(deadline);
        Failure failed = failure;
        if (failed != null) {
            failed.onDelivery().run();
            throw failed.exception().get();
        }
    }

    /** Waits, and returns the step that completes the future. A future that was cancelled takes no fault with it. */
    <T> Runnable complete(CompletableFuture<T> future, Supplier<? extends @Nullable T> result) {
        arrive(Deadline.NONE);
        Failure failed = failure;
        if (failed == null) {
            T value = result.get();
            return () -> future.complete(value);
        }
        if (!future.isDone()) {
            failed.onDelivery().run();
        }
        return () -> future.completeExceptionally(failed.exception().get());
    }

    /** Ends a call that has been started, without waiting for it. */
    public void abandon() {
        discard();
        if (pending != null) {
            session.letGo();
        }
    }

    public void discard() {
        parts.forEach(part -> part.download().discard());
        parts.clear();
    }

    private void arrive(Deadline deadline) {
        if (pending == null) {
            return;
        }
        try {
            if (!session.await(pending, deadline.remainingNanos())) {
                throw deadline.expired();
            }
            deliver();
        } finally {
            discard();
            session.letGo();
        }
    }

    private void deliver() {
        List<Part> all = List.copyOf(parts);
        try {
            while (failure == null && !parts.isEmpty()) {
                parts.remove(0).deliver();
            }
            if (failure == null) {
                all.forEach(part -> part.target().commit());
            }
        } catch (GpuException e) {
            failure = new Failure(() -> e, () -> {});
        } finally {
            discard();
        }
    }
}
