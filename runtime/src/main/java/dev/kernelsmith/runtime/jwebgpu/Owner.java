package dev.kernelsmith.runtime.jwebgpu;

import dev.kernelsmith.runtime.GpuException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * The one thread that calls jWebGPU, in the order in which it is asked. A callback works only on the thread that made
 * it, and several results pass through static objects.
 */
final class Owner {
    /** Polling one device runs the callbacks of all. */
    static final ReentrantLock DEVICES = new ReentrantLock();

    /** The shader compiler runs here too, and overflowing its stack is fatal. */
    private static final long STACK_BYTES = 256L << 20;

    private static final Executor THREAD = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(null, task, "kernelsmith-jwebgpu", STACK_BYTES, false);
        thread.setDaemon(true);
        return thread;
    });

    private Owner() {}

    static <T> T call(Supplier<T> task) {
        try {
            return CompletableFuture.supplyAsync(task, THREAD).join();
        } catch (CompletionException e) {
            throw new GpuException(
                    e.getCause() instanceof GpuException cause
                            ? String.valueOf(cause.getMessage())
                            : "jWebGPU failed: " + e.getCause(),
                    e.getCause());
        }
    }

    static void run(Runnable task) {
        call(() -> {
            task.run();
            return true;
        });
    }

    /** Has a task run without waiting for it. A later call throws what it throws. */
    static void post(Problems problems, Runnable task) {
        THREAD.execute(() -> {
            try {
                task.run();
            } catch (RuntimeException | LinkageError e) {
                problems.add(e.toString());
            }
        });
    }
}
