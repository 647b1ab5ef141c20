package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.Device;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The staging buffers of one direction, in powers of two. A new one costs many times more than filling an old one. */
final class StagingPool {
    private static final int MIN_BYTES = 256;
    private static final long MAX_SPARE_BYTES = 512L << 20;

    private final CommandQueue queue;
    private final Buffer.Usage usage;
    private final Set<Staging> live = ConcurrentHashMap.newKeySet();
    private final Map<Integer, Deque<Staging>> spares = new HashMap<>();
    private long spareBytes;

    StagingPool(CommandQueue queue, Buffer.Usage usage) {
        this.queue = queue;
        this.usage = usage;
    }

    /** Takes a buffer of at least this size. One for uploads is mapped. */
    Staging take(int bytes) {
        int capacity = Math.max(MIN_BYTES, Integer.highestOneBit(bytes - 1) << 1);
        Staging spare = takeSpare(capacity);
        return spare != null ? spare : queue.call(device -> create(device, capacity));
    }

    /** Takes back a buffer that no batch in flight uses. */
    void give(Staging staging) {
        if (!keep(staging)) {
            free(staging);
        }
    }

    void dropSpares() {
        List<Staging> surplus = new ArrayList<>();
        synchronized (this) {
            spares.values().forEach(surplus::addAll);
            spares.clear();
            spareBytes = 0;
        }
        surplus.forEach(this::free);
    }

    void releaseAll() {
        live.forEach(staging -> staging.buffer().release());
        live.clear();
    }

    private synchronized boolean keep(Staging staging) {
        if (spareBytes + staging.capacity() > MAX_SPARE_BYTES) {
            return false;
        }
        spareBytes += staging.capacity();
        spares.computeIfAbsent(staging.capacity(), capacity -> new ArrayDeque<>())
                .push(staging);
        return true;
    }

    private synchronized @Nullable Staging takeSpare(int capacity) {
        Deque<Staging> fitting = spares.get(capacity);
        if (fitting == null || fitting.isEmpty()) {
            return null;
        }
        spareBytes -= capacity;
        return fitting.pop();
    }

    private Staging create(Device device, int capacity) {
        Staging staging;
        try {
            staging = new Staging(device.createBuffer(usage, capacity), capacity);
        } catch (GpuException e) {
            long held = live.stream().mapToLong(Staging::capacity).sum();
            throw new GpuException(
                    "The device is out of host memory for transfers: it has no room for " + capacity
                            + " bytes beside the " + held + " bytes that this Gpu has. " + e.getMessage(),
                    e);
        }
        live.add(staging);
        if (usage == Buffer.Usage.UPLOAD) {
            staging.mapped();
        }
        return staging;
    }

    private void free(Staging staging) {
        queue.addUnawaited(Command.of(batch -> {
            live.remove(staging);
            staging.buffer().release();
        }));
    }
}
