package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.driver.DeviceBuffer;
import java.lang.reflect.Array;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A buffer that is a Java array. */
final class HeapBuffer implements DeviceBuffer {
    private final int length;
    private @Nullable Object elements;

    HeapBuffer(Object elements) {
        this.elements = elements;
        this.length = Array.getLength(elements);
    }

    @Override
    public int length() {
        return length;
    }

    Object elements() {
        return Objects.requireNonNull(elements, "The buffer was released");
    }

    /** Lets the array be collected, however long the program keeps its closed {@code GpuBuffer}. */
    void release() {
        elements = null;
    }
}
