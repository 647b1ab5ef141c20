package dev.kernelsmith.runtime.webgpu;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** The driver's own threads, none of which keeps the JVM alive. */
final class Threads {
    /** The shader compiler recurses once for each level of an expression, and overflowing its stack is fatal. */
    private static final long COMPILER_STACK_BYTES = 256L << 20;

    /** One thread cannot copy as fast as the bus can. Beyond this many, memory is the limit. */
    private static final int COPIERS = Math.min(12, Runtime.getRuntime().availableProcessors());

    private static final ExecutorService HELPERS =
            Executors.newCachedThreadPool(task -> daemon("kernelsmith-copy", 0, task));

    private Threads() {}

    static Thread start(String name, long stackBytes, Runnable task) {
        Thread thread = daemon(name, stackBytes, task);
        thread.start();
        return thread;
    }

    static <T> T onLargeStack(Supplier<T> task) {
        return join(
                CompletableFuture.supplyAsync(task, run -> start("kernelsmith-compile", COMPILER_STACK_BYTES, run)));
    }

    /** Runs a task for each index, starting them in order. All have ended when this returns or throws. */
    static void forEachChunk(int count, IntConsumer task) {
        if (count == 1) {
            task.accept(0);
            return;
        }
        AtomicInteger next = new AtomicInteger();
        Runnable share = () -> {
            try {
                for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                    task.accept(index);
                }
            } finally {
                next.set(count);
            }
        };
        CompletableFuture<?>[] shares = new CompletableFuture<?>[Math.min(count, COPIERS)];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = CompletableFuture.runAsync(share, i == shares.length - 1 ? Runnable::run : HELPERS);
        }
        join(CompletableFuture.allOf(shares));
    }

    private static <T> T join(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static Thread daemon(String name, long stackBytes, Runnable task) {
        Thread thread = new Thread(null, task, name, stackBytes, false);
        thread.setDaemon(true);
        return thread;
    }
}
