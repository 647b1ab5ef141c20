package dev.kernelsmith.runtime.jvm;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shares a numbered range of work between the calling thread and the common pool. */
final class Cores {
    private static final int CHUNKS_PER_THREAD = 16;
    private static final int MAX_CHUNK = 1 << 16;

    /** One thread's means of doing the work. */
    interface Worker {
        void run(long from, long to);
    }

    private final long total;
    private final long chunk;
    private final Supplier<Worker> workers;
    private final AtomicLong next = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    // The caller waits only for threads that have begun, so a busy pool slows a launch but cannot block it.
    private final Phaser active = new Phaser(1);

    private Cores(long total, long chunk, Supplier<Worker> workers) {
        this.total = total;
        this.chunk = chunk;
        this.workers = workers;
    }

    /** Does items 0 to {@code total}. When a worker throws, the others stop soon, and then this throws the same. */
    static void share(long total, Supplier<Worker> workers) {
        int threads = (int) Math.min(total, ForkJoinPool.getCommonPoolParallelism() + 1L);
        long chunk = Math.max(1, Math.min(MAX_CHUNK, total / threads / CHUNKS_PER_THREAD));
        Cores cores = new Cores(total, chunk, workers);
        for (int i = 1; i < threads; i++) {
            ForkJoinPool.commonPool().execute(cores::help);
        }
        cores.work();
        cores.active.awaitAdvance(cores.active.arriveAndDeregister());
        Throwable thrown = cores.failure.get();
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
        if (thrown instanceof Error error) {
            throw error;
        }
    }

    private void help() {
        if (active.register() >= 0) {
            work();
            active.arriveAndDeregister();
        }
    }

    private void work() {
        try {
            Worker worker = null;
            long from;
            while (failure.get() == null && (from = next.getAndAdd(chunk)) < total) {
                if (worker == null) {
                    worker = workers.get();
                }
                worker.run(from, Math.min(total, from + chunk));
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }
}
