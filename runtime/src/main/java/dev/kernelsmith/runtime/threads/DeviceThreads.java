package dev.kernelsmith.runtime.threads;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** The threads on which a device compiles and copies. */
public final class DeviceThreads {
    /** The shader compiler recurses once for each level of an expression, and overflowing its stack is fatal. */
    private static final long COMPILER_STACK_BYTES = 256L << 20;

    /** One thread cannot copy as fast as the bus can. Beyond this many, memory is the limit. */
    private static final int COPIERS = Math.min(16, Runtime.getRuntime().availableProcessors());

    private final DaemonPool copiers = new DaemonPool("kernelsmith-copy", Integer.MAX_VALUE);

    public static <T> T onLargeStack(Supplier<T> task) {
        return Daemons.call("kernelsmith-compile", COMPILER_STACK_BYTES, task);
    }

    /** Runs a task for each index, starting them in order. All have ended when this returns or throws. */
    public void forEachChunk(int count, IntConsumer task) {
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
            shares[i] = CompletableFuture.runAsync(share, i == shares.length - 1 ? Runnable::run : copiers);
        }
        Daemons.resultOf(CompletableFuture.allOf(shares));
    }

    public void close() {
        copiers.closeAndJoin();
    }
}
