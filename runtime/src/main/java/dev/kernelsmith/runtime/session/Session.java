package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.Fence;
import dev.kernelsmith.runtime.threads.Reaper;
import dev.kernelsmith.runtime.threads.RecordMethods;
import java.lang.ref.Reference;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The order of one {@code Gpu}'s commands. A command is given between {@link #enter} and {@link #leave}, under one
 * lock. Waits for the device happen outside it, so that a waiting thread holds up no other.
 */
public final class Session {
    private static final System.Logger LOG = System.getLogger("dev.kernelsmith");
    private static final int COMMANDS_PER_FENCE = Driver.MAX_UNFINISHED_LAUNCHES / 4;
    private static final long MAX_HELD_BYTES = 64L << 20;

    /** Also frees the device of a {@code Gpu} that was forgotten with all its buffers. */
    private final Reaper.Watch cleanable;

    private final Driver driver;
    private final DeviceInfo info;
    private final long timeoutNanos;
    private final ReentrantLock lock = new ReentrantLock();
    private final Ledger ledger = new Ledger();
    private final Futures futures = new Futures();
    private final Owners owners = new Owners();
    private final Tracer tracer;
    /** One for being open, and one for each wait in progress. The last to go closes the driver. */
    private final AtomicInteger holders = new AtomicInteger(1);

    private final AtomicBoolean closed = new AtomicBoolean();

    public Session(Driver driver, DeviceInfo info, long timeoutNanos) {
        this.info = info;
        this.driver = driver;
        this.timeoutNanos = timeoutNanos;
        tracer = new Tracer(driver, ledger);
        cleanable = Reaper.watch(this, () -> free(driver));
    }

    public Driver driver() {
        return driver;
    }

    /** The driver's limits, lowered to those of the options. */
    public DeviceInfo info() {
        return info;
    }

    /** The same for the device that runs a kernel. The session has been entered. */
    public DeviceInfo infoFor(KernelDescriptor kernel) {
        Driver runner = driver.runnerOf(kernel);
        return runner.equals(driver) ? info : runner.info().withBuffersUpTo(info.maxBufferBytes());
    }

    Futures futures() {
        return futures;
    }

    Owners owners() {
        return owners;
    }

    public Tracer tracer() {
        return tracer;
    }

    public Deadline deadline() {
        return Deadline.after(timeoutNanos);
    }

    /**
     * Takes the lock, once the queue has room for a command that holds this many bytes until it has run. It refuses a thread
     * that is capturing.
     */
    public void enter(Deadline deadline, long heldBytes) {
        Capture.refuseWait();
        enterWithRoom(deadline, heldBytes);
    }

    /** The same for a call that can be captured. Returns the present thread's capture, which needs no room, if it has one. */
    public @Nullable Capture enterOrCapture(Deadline deadline, long heldBytes) {
        Capture capture = Capture.in(this);
        if (capture == null) {
            enterWithRoom(deadline, heldBytes);
        } else if (!lockOpen(deadline)) {
            throw deadline.expired();
        }
        return capture;
    }

    /** Gives the driver an operation, or else the capture. The session has been entered. */
    public void give(Operation operation, @Nullable Capture capture) {
        if (capture == null) {
            operation.giveTo(this);
        } else {
            capture.add(operation);
        }
    }

    void checkOpen() {
        if (closed.get()) {
            throw closedError();
        }
    }

    private static IllegalStateException closedError() {
        return new IllegalStateException("The Gpu is closed");
    }

    private void enterWithRoom(Deadline deadline, long heldBytes) {
        while (true) {
            if (!lockOpen(deadline)) {
                throw deadline.expired();
            }
            // A call inside another takes the room that the outer one got, since it cannot give up the lock to wait.
            if (lock.getHoldCount() > 1
                    || !ledger.exceeds(
                            Driver.MAX_UNFINISHED_LAUNCHES,
                            heldBytes == 0 ? Long.MAX_VALUE : MAX_HELD_BYTES - heldBytes)) {
                return;
            }
            Fence oldest;
            try {
                oldest = ledger.oldestFence();
                if (oldest == null) {
                    oldest = fence();
                }
                hold();
            } finally {
                leave();
            }
            if (!awaitAndLetGo(oldest, deadline)) {
                throw deadline.expired();
            }
        }
    }

    public void leave() {
        try {
            lock.unlock();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** Runs a command that must neither fail nor give up, such as the closing of a buffer. */
    public void runUnlessClosed(Runnable command) {
        lock.lock();
        try {
            if (!closed.get()) {
                command.run();
            }
        } finally {
            leave();
        }
    }

    /** Notes a command that the driver has taken. */
    public void record(Effect effect, long heldBytes) {
        if (ledger.add(effect, heldBytes) >= COMMANDS_PER_FENCE) {
            fence();
        }
    }

    /** Ends the open period. */
    Fence fence() {
        Fence fence = driver.fence();
        ledger.closePeriod(fence);
        return fence;
    }

    /** Keeps the driver open until {@link #letGo}. Called under the lock. */
    void hold() {
        holders.incrementAndGet();
    }

    void letGo() {
        try {
            if (holders.decrementAndGet() == 0) {
                futures.close();
                cleanable.clean();
            }
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** Waits for a fence and applies the effects before it. Returns false if the time ran out. */
    boolean await(Fence fence, long nanos) {
        try {
            if (!fence.await(nanos)) {
                return false;
            }
        } catch (InterruptedException e) {
            throw Deadline.interrupted(e);
        }
        ledger.settle(fence);
        return true;
    }

    /** Waits for all commands and throws the caller's faults. Returns false if the time ran out. */
    public boolean finish(Deadline deadline) {
        Capture.refuseWait();
        if (!lockOpen(deadline)) {
            return false;
        }
        Fence fence;
        try {
            fence = lastFence();
            hold();
        } finally {
            leave();
        }
        if (!awaitAndLetGo(fence, deadline)) {
            return false;
        }
        ledger.inbox().throwUnreported(Thread.currentThread());
        return true;
    }

    /** Waits for all commands and futures, and leaves the faults where they are. A closed session has none. */
    public void settle() {
        Capture.refuseWait();
        Deadline deadline = deadline();
        if (!lock(deadline)) {
            throw deadline.expired();
        }
        Fence fence;
        try {
            if (closed.get()) {
                return;
            }
            fence = lastFence();
            hold();
        } finally {
            leave();
        }
        if (!awaitAndLetGo(fence, deadline) || !futures.awaitEarlier(deadline)) {
            throw deadline.expired();
        }
    }

    public CompletableFuture<Void> finishAsync() {
        Deadline deadline = deadline();
        return futures.submit(deadline, 0, () -> {
            Readback readback = new Readback(this);
            enter(deadline, 0);
            try {
                record(new Effect.Finish(Thread.currentThread(), readback), 0);
                readback.start();
            } finally {
                leave();
            }
            return future -> readback.complete(future, () -> null);
        });
    }

    public void close() {
        Capture.refuseWait();
        if (closed.getAndSet(true)) {
            return;
        }
        Deadline deadline = deadline();
        try {
            if (!drain(deadline) || !futures.awaitAll(deadline)) {
                throw deadline.expired();
            }
        } catch (RuntimeException | Error e) {
            // Nothing can wait for the work any more, and on the JVM it would keep its cores for ever.
            boolean stopped = driver.cancelAll();
            futures.runInBackground(this::drainAndLetGo);
            if (stopped && e instanceof GpuException) {
                throw Deadline.workWasStopped(e);
            }
            throw e;
        }
        letGo();
        ledger.inbox().throwAllUnreported();
    }

    /** Ends a close that could not wait. Nobody is left to throw to, so what remains is logged. */
    private void drainAndLetGo() {
        try {
            drain(Deadline.NONE);
            ledger.inbox().throwAllUnreported();
        } catch (GpuException e) {
            LOG.log(System.Logger.Level.WARNING, "Work that was queued on a closed Gpu failed", e);
        } finally {
            letGo();
        }
    }

    private static void free(Driver driver) {
        driver.close();
        RecordMethods.displace();
    }

    private boolean drain(Deadline deadline) {
        if (!lock(deadline)) {
            return false;
        }
        Fence fence;
        try {
            fence = lastFence();
        } finally {
            leave();
        }
        return fence == null || await(fence, deadline.remainingNanos());
    }

    /** A fence after every unsettled command, or null if there is none. */
    private @Nullable Fence lastFence() {
        return ledger.hasOpenPeriod() ? fence() : ledger.newestFence();
    }

    private boolean awaitAndLetGo(@Nullable Fence fence, Deadline deadline) {
        try {
            return fence == null || await(fence, deadline.remainingNanos());
        } finally {
            letGo();
        }
    }

    private boolean lockOpen(Deadline deadline) {
        if (!lock(deadline)) {
            return false;
        }
        if (closed.get()) {
            leave();
            throw closedError();
        }
        return true;
    }

    /** An interrupt matters only when there is something to wait for. */
    private boolean lock(Deadline deadline) {
        try {
            return lock.tryLock()
                    || (deadline.remainingNanos() > 0 && lock.tryLock(deadline.remainingNanos(), TimeUnit.NANOSECONDS));
        } catch (InterruptedException e) {
            throw Deadline.interrupted(e);
        }
    }
}
