package dev.kernelsmith.runtime.webgpu;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets the devices come to rest when the JVM exits. The destructors of a vendor's libraries run then, and would crash a
 * thread that is still compiling or running a kernel. From then on, only a thread that waits for work submits it, so
 * other shutdown hooks can still use a device.
 */
final class Shutdown {
    /** A kernel that never ends must not keep the process alive. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final Set<CommandQueue> QUEUES = Collections.newSetFromMap(new WeakHashMap<>());

    private static volatile boolean begun;
    private static boolean hooked;

    private Shutdown() {}

    static boolean hasBegun() {
        return begun;
    }

    static synchronized void watch(CommandQueue queue) {
        QUEUES.add(queue);
        if (!hooked) {
            hooked = true;
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(Shutdown::quieten, "kernelsmith-shutdown"));
            } catch (IllegalStateException alreadyExiting) {
                begun = true;
            }
        }
    }

    private static void quieten() {
        begun = true;
        long start = System.nanoTime();
        for (CommandQueue queue : queues()) {
            while (!queue.isQuiet() && System.nanoTime() - start < PATIENCE_NANOS) {
                LockSupport.parkNanos(POLL_NANOS);
            }
        }
    }

    private static synchronized List<CommandQueue> queues() {
        return List.copyOf(QUEUES);
    }
}
