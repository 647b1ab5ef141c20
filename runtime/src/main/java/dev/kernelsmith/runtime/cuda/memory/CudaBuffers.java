package dev.kernelsmith.runtime.cuda.memory;

import dev.kernelsmith.runtime.cuda.stream.CudaContext;
import dev.kernelsmith.runtime.cuda.stream.MemoryMoves;
import dev.kernelsmith.runtime.cuda.stream.StreamQueue;
import dev.kernelsmith.runtime.driver.Download;
import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.queue.Chunks;
import dev.kernelsmith.runtime.threads.DeviceThreads;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes, moves and frees one device's buffers. Its commands come from one caller at a time. */
public final class CudaBuffers {
    /** The most that an overlapping copy sets aside at a time. */
    private static final int TEMPORARY_BYTES = 64 << 20;

    private final StreamQueue queue;
    private final DeviceThreads threads = new DeviceThreads();
    private final Disposal disposal;
    private final DeviceMemory memory;
    private final PinnedMemory pinned;
    /** The downloads that may not have asked for all their chunks. */
    private final List<ChunkedDownload> unfinished = new ArrayList<>();

    /** @param maxSpareBytes the most device memory that is kept for reuse */
    public CudaBuffers(CudaContext context, long maxSpareBytes) {
        queue = new StreamQueue(context, this::dropSpares);
        disposal = new Disposal(context);
        memory = new DeviceMemory(queue, disposal, maxSpareBytes, this::makeRoom);
        pinned = new PinnedMemory(queue, disposal);
    }

    public StreamQueue queue() {
        return queue;
    }

    /** Comes before each command but a download or a release, so that the downloads so far see nothing of it. */
    public void beginCommand() {
        if (!unfinished.isEmpty()) {
            unfinished.forEach(ChunkedDownload::requestAll);
            unfinished.clear();
        }
    }

    /** Makes a buffer that holds garbage. */
    public CudaArray take(ElementType type, int length) {
        return memory.take(type, length);
    }

    /** Zeroes a buffer with its padding. */
    public void clear(CudaArray array, @Nullable Trace trace) {
        long words = array.block().bytes() / Integer.BYTES;
        queue.add(queue.step(trace, stream -> stream.set(array.address(0), Integer.BYTES, 0, words)));
    }

    public void release(CudaArray array) {
        memory.letGo(array);
    }

    public void write(CudaArray target, int offset, HostSpan source, @Nullable Trace trace) {
        new ChunkedUpload(this, source, target, offset, trace).send();
    }

    public Download download(CudaArray source, int offset, int length, @Nullable Trace trace) {
        ChunkedDownload download = new ChunkedDownload(this, source, offset, length, trace);
        if (!download.start()) {
            unfinished.add(download);
        }
        return download;
    }

    public void copy(
            CudaArray source, int sourceOffset, CudaArray target, int targetOffset, int length, @Nullable Trace trace) {
        if (!overlap(source, sourceOffset, target, targetOffset, length)) {
            move(source.address(sourceOffset), target.address(targetOffset), source.bytes(length), trace);
            return;
        }
        Chunks parts = new Chunks(length, TEMPORARY_BYTES / source.type().bytes());
        CudaArray temporary = take(source.type(), parts.length(0));
        try {
            for (int done = 0; done < parts.count(); done++) {
                // No part may overwrite the source of one that is still to come.
                int index = targetOffset < sourceOffset ? done : parts.count() - 1 - done;
                long bytes = source.bytes(parts.length(index));
                move(source.address(sourceOffset + parts.start(index)), temporary.address(0), bytes, trace);
                move(temporary.address(0), target.address(targetOffset + parts.start(index)), bytes, trace);
            }
        } finally {
            release(temporary);
        }
    }

    /** Whether a copy needs temporary memory. */
    public static boolean overlap(CudaArray source, int sourceOffset, CudaArray target, int targetOffset, int length) {
        return source.equals(target) && Math.abs(sourceOffset - targetOffset) < length;
    }

    /** Sets elements to the low bytes of {@code bits}. */
    public void fill(CudaArray target, int offset, int length, long bits, @Nullable Trace trace) {
        queue.add(queue.step(trace, stream -> fill(stream, target, offset, length, bits)));
    }

    /** Gives the moves of which such a fill is made. */
    public static void fill(MemoryMoves moves, CudaArray target, int offset, int length, long bits) {
        long start = target.address(offset);
        int size = target.type().bytes();
        int low = (int) bits;
        int high = (int) (bits >>> Integer.SIZE);
        if (size < Long.BYTES) {
            moves.set(start, size, low, length);
        } else if (low == high) {
            moves.set(start, Integer.BYTES, low, 2L * length);
        } else {
            // CUDA sets no wider values, so the first element is doubled again and again.
            moves.set(start, Integer.BYTES, low, 1);
            moves.set(start + Integer.BYTES, Integer.BYTES, high, 1);
            for (long done = size, all = target.bytes(length); done < all; done *= 2) {
                moves.copy(start + done, start, Math.min(done, all - done));
            }
        }
    }

    /** Frees something else of CUDA's, in the background, once the commands so far have ended. */
    public void dispose(Runnable free) {
        queue.afterAll(() -> disposal.add(free));
    }

    /** Lets the commands end, and frees all the memory. */
    public void close() {
        threads.close();
        queue.close();
        disposal.close();
        memory.releaseAll();
        pinned.releaseAll();
    }

    DeviceThreads threads() {
        return threads;
    }

    PinnedMemory pinned() {
        return pinned;
    }

    private void move(long source, long target, long bytes, @Nullable Trace trace) {
        queue.add(queue.step(trace, stream -> stream.copy(target, source, bytes)));
    }

    /** Gives back all the memory that no open buffer has, which includes waiting for the work that still uses some. */
    private void makeRoom() {
        dropSpares();
        queue.awaitAll();
        disposal.finish();
    }

    private void dropSpares() {
        memory.dropSpares();
        pinned.dropSpares();
    }
}
