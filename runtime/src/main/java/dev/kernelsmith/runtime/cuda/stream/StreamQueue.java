package dev.kernelsmith.runtime.cuda.stream;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.cuda.api.CudaException;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.queue.PolledQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A CUDA device's commands. As a rule the thread that adds one gives it to the stream at once. A command waits here only
 * behind one that needs a result on the host, or while the stream is full.
 *
 * <p>The host learns of progress from markers, which are events. Each costs about as much as a launch, so there is one
 * only where somebody may wait, after many operations, and when the commands stop coming.
 */
public final class StreamQueue extends PolledQueue {
    /**
     * No step starts while the stream holds this many operations. CUDA takes about twice as many, and then blocks the caller
     * in a way that can neither time out nor be interrupted.
     */
    public static final int MAX_OPERATIONS = 512;

    private static final int OPERATIONS_PER_MARKER = MAX_OPERATIONS / 4;
    private static final long QUIET_NANOS = 1_000_000;
    private static final Step END = new Marked(() -> true);

    private final CudaContext context;
    private final CudaStream stream;
    private final ReentrantLock lock = new ReentrantLock();

    private volatile long added;
    private volatile long completed;
    private volatile @Nullable Marker oldest;
    private volatile boolean blocked;

    // Guarded by the lock.
    private final EventPool events;
    private final EventTimer timer;
    private final Deque<Step> waiting = new ArrayDeque<>();
    private final Deque<Marker> markers = new ArrayDeque<>();
    private final Deque<Runnable> actions = new ArrayDeque<>();
    private long issued;
    private long actionsAdded;
    private long actionsRun;
    private long markedOperations;
    private long passedOperations;
    private long awaited;
    private long lastMarked;

    // The pump's own.
    private long seenAdded;
    private long seenAt;

    /** An event, with the counts of what came before it. */
    private static final class Marker {
        final long event;
        final long operations;
        long steps;
        long actions;

        Marker(long event, long operations) {
            this.event = event;
            this.operations = operations;
        }
    }

    /** A step that a marker follows. */
    private record Marked(Step step) implements Step {
        @Override
        public boolean issue() {
            return step.issue();
        }
    }

    /** @param onIdle runs when the device has had nothing to do for some seconds */
    public StreamQueue(CudaContext context, Runnable onIdle) {
        super(GPU_SPIN_NANOS, true, onIdle);
        this.context = context;
        stream = new CudaStream(context);
        events = new EventPool(context, stream, Cuda.EVENT_DISABLE_TIMING);
        timer = new EventTimer(context, stream);
        watch();
    }

    public CudaContext context() {
        return context;
    }

    /** Adds a command that the next fence waits for. */
    public void add(Step step) {
        enqueue(step, true);
    }

    /**
     * Adds a command whose own end will be noticed, and returns its number.
     *
     * @param fenced whether the next fence waits for it
     */
    public long addMarked(Step step, boolean fenced) {
        return enqueue(new Marked(step), fenced);
    }

    /** Does what {@link #onPassed} does, after the commands so far. On a device that has failed the action never runs. */
    public void afterAll(Runnable action) {
        offer(() -> {
            onPassed(action);
            return true;
        });
    }

    /** Returns the number of the last command that a fence waits for, and sees to it that its end will be noticed. */
    public long fence() {
        lock.lock();
        try {
            if (lastMarked < awaited && !hasFailed()) {
                append(END, true);
            }
            return awaited;
        } finally {
            lock.unlock();
        }
    }

    /** Waits for all commands, in the middle of a step that must not be left half done. */
    public void awaitAll() {
        awaitUninterruptibly(enqueue(END, false));
    }

    /** Makes calls to the device, outside the order of commands. */
    public long call(LongSupplier calls) {
        checkWorking();
        try {
            return calls.getAsLong();
        } catch (CudaException e) {
            if (!e.isAboutTheCall()) {
                failWith(e);
                checkWorking();
            }
            throw new GpuException(String.valueOf(e.getMessage()), e);
        }
    }

    /** A step that gives the stream a few operations at once. */
    public Step step(@Nullable Trace trace, Consumer<CudaStream> operations) {
        return () -> {
            timed(trace, () -> operations.accept(stream));
            return true;
        };
    }

    /** For the step that is being issued. */
    public CudaStream stream() {
        return stream;
    }

    /** For the step that is being issued: whether the stream takes more. */
    public boolean hasRoom() {
        return stream.operations() - passedOperations < MAX_OPERATIONS;
    }

    /** For the step that is being issued: runs an action when the operations so far have ended. It has the lock, and adds
     * no step.
     */
    public void onPassed(Runnable action) {
        actions.add(action);
        actionsAdded++;
    }

    /** For the step that is being issued: gives the stream work whose time goes to a trace, if there is one. */
    public void timed(@Nullable Trace trace, Runnable work) {
        if (trace == null) {
            work.run();
        } else {
            onPassed(timer.time(trace, work));
        }
    }

    /** For the step that is being issued: has the end of the operations so far noticed. */
    public void mark() {
        if (stream.operations() > markedOperations) {
            long event = events.record();
            markedOperations = stream.operations();
            markers.add(new Marker(event, markedOperations));
            oldest = markers.getFirst();
        }
        if (markers.isEmpty()) {
            pass(actionsAdded, issued);
        } else {
            markers.getLast().steps = issued;
            markers.getLast().actions = actionsAdded;
        }
    }

    /** For the step that is being issued: polls the last marker, which makes CUDA start all that comes before it. */
    public void flush() {
        if (!markers.isEmpty()) {
            hasPassed(markers.getLast());
        }
    }

    @Override
    public long added() {
        return added;
    }

    @Override
    protected long completed() {
        return completed;
    }

    /** The event is polled without the lock, so that a thread which waits does not hold up one that launches. */
    @Override
    public boolean advance() {
        Marker first = oldest;
        if (first == null || hasFailed()) {
            return false;
        }
        try {
            if (!hasPassed(first) || !lock.tryLock()) {
                return false;
            }
        } catch (RuntimeException | Error e) {
            failWith(e);
            return false;
        }
        try {
            // Another thread may have retired it, and used its event again.
            if (first.equals(markers.peek()) && !hasFailed()) {
                retireFirst();
                retirePassed();
                issueWaiting();
            }
            return true;
        } catch (RuntimeException | Error e) {
            failWith(e);
            return false;
        } finally {
            lock.unlock();
        }
    }

    /** While commands keep coming and none waits, the pump stays out of their way. */
    @Override
    protected boolean advanceInBackground() {
        long now = System.nanoTime();
        if (seenAdded != added) {
            seenAdded = added;
            seenAt = now;
        }
        if (!blocked && (now - seenAt < QUIET_NANOS || !tryMark())) {
            return false;
        }
        return advance();
    }

    @Override
    protected boolean isQuiet() {
        if (!lock.tryLock()) {
            return false;
        }
        try {
            return !tryMark() || markers.isEmpty() || hasPassed(markers.getLast());
        } catch (CudaException e) {
            failWith(e);
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Lets the commands end. Afterwards nothing runs on the device, and nothing calls it from here. */
    public void close() {
        offer(END);
        drain();
        lock.lock();
        try {
            stop();
            waiting.clear();
            actions.clear();
        } finally {
            lock.unlock();
            forget();
        }
        stream.settle();
    }

    private void offer(Step step) {
        lock.lock();
        try {
            if (!hasFailed()) {
                append(step, false);
            }
        } finally {
            lock.unlock();
        }
    }

    private long enqueue(Step step, boolean fenced) {
        lock.lock();
        try {
            checkWorking();
            long number = append(step, fenced);
            checkWorking();
            return number;
        } finally {
            lock.unlock();
        }
    }

    private long append(Step step, boolean fenced) {
        long number = added + 1;
        added = number;
        awaited = fenced ? number : awaited;
        lastMarked = step instanceof Marked ? number : lastMarked;
        waiting.add(step);
        try {
            if (!blocked) {
                issueWaiting();
            }
        } catch (RuntimeException | Error e) {
            failWith(e);
        }
        wake();
        return number;
    }

    private void issueWaiting() {
        for (Step step = waiting.peek(); step != null; step = waiting.peek()) {
            if (!hasRoom() || !step.issue()) {
                blocked = true;
                mark();
                return;
            }
            waiting.remove();
            issued++;
            if (step instanceof Marked) {
                mark();
            } else if (stream.operations() - markedOperations >= OPERATIONS_PER_MARKER) {
                retirePassed();
                mark();
            }
        }
        if (blocked) {
            blocked = false;
        }
    }

    /** Returns false if the device has failed, or another thread has the lock. */
    private boolean tryMark() {
        if (!lock.tryLock()) {
            return false;
        }
        try {
            if (!hasFailed()) {
                mark();
            }
        } catch (RuntimeException | Error e) {
            failWith(e);
        } finally {
            lock.unlock();
        }
        return !hasFailed();
    }

    private boolean hasPassed(Marker marker) {
        return context.getByHandle(cuda -> cuda.cuEventQuery(marker.event));
    }

    private void retirePassed() {
        while (!markers.isEmpty() && hasPassed(markers.getFirst())) {
            retireFirst();
        }
    }

    private void retireFirst() {
        Marker marker = markers.remove();
        oldest = markers.peek();
        events.give(marker.event);
        passedOperations = marker.operations;
        pass(marker.actions, marker.steps);
    }

    private void pass(long lastAction, long lastStep) {
        while (actionsRun < lastAction) {
            actionsRun++;
            actions.remove().run();
        }
        completed = lastStep;
    }

    private void failWith(Throwable cause) {
        fail(cause instanceof CudaException ? new GpuException(String.valueOf(cause.getMessage()), cause) : cause);
    }
}
