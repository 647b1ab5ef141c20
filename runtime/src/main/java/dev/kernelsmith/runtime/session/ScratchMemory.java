package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.ElementType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The memory of the buffers that were allocated and closed inside one capture. It lasts as long as any graph has their
 * commands. Used inside the session.
 */
final class ScratchMemory {
    private final Driver driver;
    private final Map<Size, Deque<DeviceBuffer>> closed = new HashMap<>();
    private int holders = 1;

    private record Size(ElementType type, int length) {
        Size(ArrayShape shape) {
            this(shape.flatType(), shape.flatLength());
        }
    }

    ScratchMemory(Driver driver) {
        this.driver = driver;
    }

    void keep(ArrayShape shape, DeviceBuffer buffer) {
        closed.computeIfAbsent(new Size(shape), size -> new ArrayDeque<>()).push(buffer);
    }

    /** Hands back memory for a later buffer of the same capture, so that a loop of library calls needs it only once. */
    @Nullable
    DeviceBuffer reuse(ArrayShape shape) {
        Deque<DeviceBuffer> fitting = closed.get(new Size(shape));
        return fitting == null ? null : fitting.poll();
    }

    void hold() {
        holders++;
    }

    void letGo() {
        if (--holders == 0) {
            closed.values().forEach(alike -> alike.forEach(driver::release));
            closed.clear();
        }
    }
}
