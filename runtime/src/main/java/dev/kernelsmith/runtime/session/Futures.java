package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.threads.DaemonPool;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Completes one {@code Gpu}'s futures. One thread waits for them in order. Others complete them, so that an action
 * which depends on one future may itself wait for another.
 */
final class Futures {
    private final Backlog backlog = new Backlog();
    private final DaemonPool waiter = new DaemonPool("kernelsmith-wait", 1);
    /** The backlog bounds these. */
    private final DaemonPool completers = new DaemonPool("kernelsmith-future", Integer.MAX_VALUE);

    // The futures that do not yet have their result, and those that do. Their callbacks play no part here.
    private int pending;
    private long ended;

    /** The part of an asynchronous call that waits. */
    interface Wait<T> {
        /** Waits for the result, and returns the step that gives it to the future. */
        Runnable resultFor(CompletableFuture<T> future);
    }

    /** Starts a call on this thread, once there is room for a result of this size, and waits for it on another. */
    <T> CompletableFuture<T> submit(Deadline deadline, long bytes, Supplier<Wait<T>> start) {
        Capture.refuseWait();
        Backlog.Place place = begin(deadline, bytes);
        CountedFuture<T> future = new CountedFuture<>(place, completers);
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        try {
            Wait<T> wait = start.get();
            waiter.execute(() -> {
                try {
                    future.execute(wait.resultFor(future), context);
                } catch (RuntimeException | Error e) {
                    future.execute(() -> future.completeExceptionally(e), context);
                } finally {
                    end(place);
                }
            });
            return future;
        } catch (RuntimeException | Error e) {
            end(place);
            throw e;
        }
    }

    /** Runs a task after the waits that are pending. */
    void runInBackground(Runnable task) {
        waiter.execute(task);
    }

    /** Waits until every future has its result. Returns false if the time ran out. */
    synchronized boolean awaitAll(Deadline deadline) {
        return awaitUntil(deadline, () -> pending == 0);
    }

    /** Waits until as many futures have their result as there have been so far. Returns false if the time ran out. */
    synchronized boolean awaitEarlier(Deadline deadline) {
        long target = ended + pending;
        return awaitUntil(deadline, () -> ended >= target);
    }

    /** Lets each thread end once it has nothing to do. A callback may be the caller, so none is waited for. */
    void close() {
        waiter.close();
        completers.close();
    }

    private Backlog.Place begin(Deadline deadline, long bytes) {
        try {
            Backlog.Place place =
                    backlog.reserve(bytes, deadline.remainingNanos()).orElseThrow(deadline::expiredBehindFutures);
            synchronized (this) {
                pending++;
            }
            return place;
        } catch (InterruptedException e) {
            throw Deadline.interrupted(e);
        }
    }

    private void end(Backlog.Place place) {
        place.release();
        synchronized (this) {
            pending--;
            ended++;
            notifyAll();
        }
    }

    private synchronized boolean awaitUntil(Deadline deadline, BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean()) {
                long nanos = deadline.remainingNanos();
                if (nanos == 0) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, nanos);
            }
            return true;
        } catch (InterruptedException e) {
            throw Deadline.interrupted(e);
        }
    }
}
