package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.Device;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The staging buffers of one direction, in powers of two. A new one costs many times more than filling an old one. */
final class StagingPool {
    private static final int MIN_BYTES = 256;

    private final CommandQueue queue;
    private final Buffer.Usage usage;
    private final long maxSpareBytes;
    private final Set<Staging> live = ConcurrentHashMap.newKeySet();
    private final Map<Integer, Deque<Staging>> spares = new LinkedHashMap<>(16, 0.75f, true);
    private long spareBytes;

    StagingPool(CommandQueue queue, Buffer.Usage usage, long maxSpareBytes) {
        this.queue = queue;
        this.usage = usage;
        this.maxSpareBytes = maxSpareBytes;
    }

    /** Takes a buffer of at least this size. One for uploads is mapped. */
    Staging take(int bytes) {
        int capacity = Math.max(MIN_BYTES, Integer.highestOneBit(bytes - 1) << 1);
        Staging spare = takeSpare(capacity);
        return spare != null ? spare : queue.call(device -> create(device, capacity));
    }

    /** Takes back a buffer that no batch in flight uses. */
    void give(Staging staging) {
        keep(staging).forEach(this::free);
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

    /** Returns the buffers that must go to make room: those of the sizes that have gone unused the longest. */
    private synchronized List<Staging> keep(Staging staging) {
        spareBytes += staging.capacity();
        spares.computeIfAbsent(staging.capacity(), capacity -> new ArrayDeque<>())
                .push(staging);
        if (spareBytes <= maxSpareBytes) {
            return List.of();
        }
        List<Staging> surplus = new ArrayList<>();
        for (Deque<Staging> alike : spares.values()) {
            while (spareBytes > maxSpareBytes && !alike.isEmpty()) {
                spareBytes -= alike.getLast().capacity();
                surplus.add(alike.removeLast());
            }
        }
        return surplus;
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
