package dev.kernelsmith.runtime.cuda.stream;

import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.cuda.api.CudaException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * A device's primary context, which it shares with any other CUDA library in the process.
 *
 * <p>The current context belongs to a thread of the system. So this one is current only during a call, which leaves another
 * library's as it was. Nothing may block in Java meanwhile, or a virtual thread could go on elsewhere.
 */
public final class CudaContext {
    private static final System.Logger LOG = System.getLogger("dev.kernelsmith");

    private final Cuda cuda;
    private final int device;
    private final long handle;
    private final Deque<Consumer<Cuda>> releases = new ArrayDeque<>();
    private volatile boolean needsToBeCurrent;

    public CudaContext(Cuda cuda, int device) {
        this.cuda = cuda;
        this.device = device;
        handle = cuda.cuDevicePrimaryCtxRetain(device);
    }

    public ByteBuffer view(long hostAddress, int bytes) {
        return cuda.view(hostAddress, bytes);
    }

    public long get(ToLongFunction<Cuda> call) {
        Cuda current = enter();
        try {
            return call.applyAsLong(current);
        } finally {
            leave();
        }
    }

    public void run(Consumer<Cuda> call) {
        Cuda current = enter();
        try {
            call.accept(current);
        } finally {
            leave();
        }
    }

    /** Makes something that lives until {@link #close}, and returns its handle. */
    public long own(ToLongFunction<Cuda> maker, ObjLongConsumer<Cuda> release) {
        long made = get(maker);
        own(current -> release.accept(current, made));
        return made;
    }

    /** Has {@link #close} free something. Returns what frees it sooner instead. */
    public Runnable own(Consumer<Cuda> release) {
        synchronized (releases) {
            releases.push(release);
        }
        return () -> {
            synchronized (releases) {
                releases.remove(release);
            }
            release(release);
        };
    }

    /** Frees something. A context that has failed refuses that, and frees all when its last user lets go. */
    public void release(Consumer<Cuda> call) {
        try {
            run(call);
        } catch (CudaException e) {
            LOG.log(System.Logger.Level.DEBUG, "CUDA did not free something", e);
        }
    }

    /** No work is unfinished, and no call in progress. */
    public void close() {
        while (!releases.isEmpty()) {
            release(releases.pop());
        }
        try {
            cuda.cuDevicePrimaryCtxRelease(device);
        } catch (CudaException e) {
            LOG.log(System.Logger.Level.DEBUG, "CUDA did not free its context", e);
        }
    }

    long handle() {
        return handle;
    }

    /**
     * Makes a frequent call that names a stream or event of this context. Recent drivers take the context from that, which
     * saves two native calls. Others refuse without having done anything, and from then on get the context too.
     */
    boolean getByHandle(Predicate<Cuda> call) {
        if (!needsToBeCurrent) {
            try {
                return call.test(cuda);
            } catch (CudaException e) {
                if (!e.isAboutTheCurrentContext()) {
                    throw e;
                }
                needsToBeCurrent = true;
            }
        }
        Cuda current = enter();
        try {
            return call.test(current);
        } finally {
            leave();
        }
    }

    /** Does what {@link #getByHandle} does, for a call without a result. */
    void runByHandle(Consumer<Cuda> call) {
        getByHandle(current -> {
            call.accept(current);
            return true;
        });
    }

    /** Makes it current until {@link #leave}. */
    private Cuda enter() {
        cuda.cuCtxPushCurrent(handle);
        return cuda;
    }

    private void leave() {
        cuda.cuCtxPopCurrent();
    }
}
