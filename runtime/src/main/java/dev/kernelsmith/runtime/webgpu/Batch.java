package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.launch.SliceCost;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.Encoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The commands of one submit, and what must happen when they have run. Guarded by the device's lock. */
final class Batch implements Buffer.MapListener {
    static final int MAX_LAUNCHES = 128;

    /** Little enough that the host copies one part of a transfer while the bus moves the next. */
    private static final long MAX_STAGED_BYTES = 8L << 20;

    private final Resources resources;
    private final int slot;
    private final double enoughNanos;
    private final List<Staging> staged = new ArrayList<>();
    private final List<Runnable> onRetire = new ArrayList<>();
    private final List<SliceCost.Share> shares = new ArrayList<>();
    private final List<Consumer<ByteBuffer>> faultReaders = new ArrayList<>();
    private final long createdAt = System.nanoTime();
    /** The traces of the commands that have work here, and those of them that the device times. */
    private final Set<Trace> traces = new HashSet<>(0);

    private final Set<Trace> timed = new HashSet<>(0);
    private @Nullable Trace tracing;
    private @Nullable Encoder encoder;
    private boolean ended;
    private int launches;
    private long stagedBytes;
    private int hostReadBytes;
    private double estimatedNanos;
    private long lastCommand;
    private long submittedAt;
    private int callbacksDue;
    private boolean endsWhenIdle;
    private boolean mapFailed;

    /** @param enoughNanos the estimated time from which it takes no more launches */
    Batch(Resources resources, int slot, double enoughNanos) {
        this.resources = resources;
        this.slot = slot;
        this.enoughNanos = enoughNanos;
    }

    Resources resources() {
        return resources;
    }

    Encoder encoder() {
        if (tracing != null) {
            traces.add(tracing);
        }
        if (encoder == null) {
            Receipts receipts = resources.receipts();
            encoder = resources.takeEncoder();
            if (receipts != null) {
                encoder = new ReceiptedEncoder(encoder, receipts.open());
            }
            resources.faults().clean(slot, encoder);
        }
        return encoder;
    }

    /** Encodes a command, whose work here is noted in a trace. */
    boolean encodeTraced(Command command, Trace trace) {
        tracing = trace;
        try {
            return command.encode(this);
        } finally {
            tracing = null;
        }
    }

    /** Comes before the dispatches of one launch. */
    void beginLaunch() {
        if (tracing != null && resources.capabilities().timestamps()) {
            resources.stopwatch().start(encoder(), tracing);
            timed.add(tracing);
        }
    }

    /** Comes after them. The host can only time a traced launch that ends its batch. */
    void endLaunch() {
        if (tracing != null) {
            encoder().endPass();
            ended |= !timed.contains(tracing);
        }
    }

    boolean hasWork() {
        return encoder != null;
    }

    /** Leaves all further commands to the next batch. */
    void end() {
        ended = true;
    }

    boolean isFull() {
        return ended || launches >= MAX_LAUNCHES || !hasFaultRecords(1) || stagedBytes >= MAX_STAGED_BYTES;
    }

    /** Whether this much more work would keep the submit short, or it has no other. */
    boolean hasTimeFor(SliceCost.Share share) {
        return launches == 0
                || (estimatedNanos < enoughNanos
                        && estimatedNanos + share.nanos() <= resources.policy().timeSliceNanos());
    }

    boolean hasFaultRecords(int count) {
        return faultReaders.size() + count <= MAX_LAUNCHES;
    }

    void addLaunch(SliceCost.Share share) {
        launches++;
        shares.add(share);
        estimatedNanos += share.nanos();
        ended |= !share.isKnown();
    }

    /** Returns the index of a zeroed fault record. The reader gets it after the batch, if it was filled in. */
    int claimFaultRecord(Consumer<ByteBuffer> reader) {
        faultReaders.add(reader);
        return FaultRecords.firstOf(slot) + faultReaders.size() - 1;
    }

    /** Copies from a staging buffer, which is mapped again when the batch is retired. */
    void upload(Staging source, Buffer target, long offset, int bytes) {
        encoder().copy(stage(source, bytes), 0, target, offset, bytes);
    }

    /** Copies to a staging buffer, which is mapped when the batch is retired. */
    void download(Buffer source, long offset, Staging target, int bytes) {
        encoder().copy(source, offset, stage(target, bytes), 0, bytes);
    }

    /** Gives the start of a buffer, as it is at this point, to a reader when the batch is retired. */
    void read(Buffer source, long offset, int bytes, Consumer<ByteBuffer> reader) {
        HostReads near = resources.hostReads();
        if (near != null && bytes <= HostReads.SLOT_BYTES - hostReadBytes) {
            int start = slot * HostReads.SLOT_BYTES + hostReadBytes;
            hostReadBytes += bytes;
            encoder().copy(source, offset, near.buffer(), start, bytes);
            onRetire(() -> reader.accept(near.bytes(start, bytes)));
            return;
        }
        Staging staging = resources.downloads().take(bytes);
        download(source, offset, staging, bytes);
        onRetire(() -> {
            reader.accept(staging.bytes(0, bytes));
            resources.downloads().give(staging);
        });
    }

    void onRetire(Runnable action) {
        onRetire.add(action);
    }

    /** Submits the batch, which completes the commands up to this number. */
    void submit(long last) {
        lastCommand = last;
        submittedAt = System.nanoTime();
        if (encoder == null) {
            return;
        }
        if (!faultReaders.isEmpty()) {
            resources.faults().read(this, slot, faultReaders);
        }
        if (!timed.isEmpty()) {
            resources.stopwatch().read(this);
        }
        if (encoder instanceof ReceiptedEncoder receipted) {
            receipted.close(this);
            // The receipts are read last and checked first, since nothing may be taken from a batch that has failed.
            Collections.rotate(onRetire, 1);
        }
        resources.uniforms().flush();
        encoder.submit();
        for (Trace trace : traces) {
            trace.submitted(new Trace.Stage(createdAt, submittedAt, ""));
        }
        // A mapping ends with the submit. A batch without one has ended when the device is idle, which is quicker to
        // ask than to be called back about.
        endsWhenIdle = staged.isEmpty();
        callbacksDue = staged.size();
        for (Staging staging : staged) {
            staging.buffer().map(this);
        }
        resources.prepareEncoder();
    }

    /** Says that the device has nothing left to do. */
    void deviceIsIdle() {
        endsWhenIdle = false;
    }

    /** Says that more is about to be submitted, which must not delay the news of this batch's end. */
    void moreFollows() {
        if (endsWhenIdle) {
            endsWhenIdle = false;
            callbacksDue++;
            resources.device().onSubmittedWorkDone(() -> callbacksDue--);
        }
    }

    void releaseEncoder() {
        if (encoder != null) {
            encoder.release();
            encoder = null;
        }
    }

    @Override
    public void mapped(boolean success) {
        callbacksDue--;
        mapFailed |= !success;
    }

    boolean hasEnded() {
        return callbacksDue == 0 && !endsWhenIdle;
    }

    /** Retires the batch, with which the device seemed to be busy for this span of the host's time. */
    void retire(long busyFrom, long busyUntil) {
        if (mapFailed) {
            throw new GpuException("Results could not be mapped, which usually means that the device was lost");
        }
        for (Trace trace : traces) {
            if (!timed.contains(trace)) {
                trace.executed(busyFrom, busyUntil, false);
            }
        }
        staged.forEach(Staging::mapped);
        onRetire.forEach(Runnable::run);
    }

    List<SliceCost.Share> shares() {
        return shares;
    }

    long lastCommand() {
        return lastCommand;
    }

    long submittedAt() {
        return submittedAt;
    }

    private Buffer stage(Staging staging, int bytes) {
        staging.unmap();
        staged.add(staging);
        stagedBytes += bytes;
        return staging.buffer();
    }
}
