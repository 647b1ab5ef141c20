package dev.kernelsmith.runtime.cuda.memory;

import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.cuda.stream.CudaContext;
import dev.kernelsmith.runtime.threads.DaemonPool;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Frees memory that no unfinished work uses. CUDA then waits for all other work of the context too, so this happens on a
 * thread of its own.
 */
final class Disposal {
    private final CudaContext context;
    private final DaemonPool thread = new DaemonPool("kernelsmith-free", 1);
    private final Queue<Runnable> due = new ConcurrentLinkedQueue<>();
    private final ReentrantLock freeing = new ReentrantLock();

    Disposal(CudaContext context) {
        this.context = context;
    }

    void add(Consumer<Cuda> free) {
        add(() -> context.release(free));
    }

    void add(Runnable free) {
        due.add(free);
        thread.execute(this::finish);
    }

    /** Returns when all that has been added is free. */
    void finish() {
        freeing.lock();
        try {
            for (Runnable free = due.poll(); free != null; free = due.poll()) {
                free.run();
            }
        } finally {
            freeing.unlock();
        }
    }

    void close() {
        finish();
        thread.closeAndJoin();
    }
}
