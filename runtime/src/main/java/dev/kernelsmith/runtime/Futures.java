package dev.kernelsmith.runtime;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Completes one {@link Gpu}'s futures. One thread waits for them in order. Others complete them, so that an action
 * which depends on one future may itself wait for another.
 */
final class Futures {
    private static final int MAX_PENDING = 256;
    private static final long MAX_PENDING_BYTES = 256L << 20;
    private static final ExecutorService COMPLETERS = Executors.newCachedThreadPool(daemons("kernelsmith-future"));

    private final ExecutorService waiter =
            new ThreadPoolExecutor(0, 1, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), daemons("kernelsmith-wait"));
    private int pending;
    private long pendingBytes;
    private long ended;

    /** The part of an asynchronous call that waits. */
    interface Wait<T> {
        /** Waits for the result, and returns the step that gives it to the future. */
        Runnable resultFor(CompletableFuture<T> future);
    }

    /** Starts a call on this thread, once there is room for a result of this size, and waits for it on another. */
    <T> CompletableFuture<T> submit(Deadline deadline, long bytes, Supplier<Wait<T>> start) {
        reserve(deadline, bytes);
        Wait<T> wait;
        try {
            wait = start.get();
        } catch (RuntimeException | Error e) {
            unreserve(bytes);
            throw e;
        }
        CompletableFuture<T> future = new CompletableFuture<>();
        waiter.execute(() -> {
            try {
                COMPLETERS.execute(wait.resultFor(future));
            } catch (RuntimeException | Error e) {
                COMPLETERS.execute(() -> future.completeExceptionally(e));
            } finally {
                unreserve(bytes);
            }
        });
        return future;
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

    private synchronized void reserve(Deadline deadline, long bytes) {
        if (!awaitUntil(
                deadline, () -> pending == 0 || (pending < MAX_PENDING && pendingBytes + bytes <= MAX_PENDING_BYTES))) {
            throw deadline.expired();
        }
        pending++;
        pendingBytes += bytes;
    }

    private synchronized void unreserve(long bytes) {
        pending--;
        ended++;
        pendingBytes -= bytes;
        notifyAll();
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

    private static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
