package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A buffer in host memory that the device can copy from or to. One thread has it at a time. */
final class Staging {
    private final Buffer buffer;
    private final int capacity;
    private @Nullable ByteBuffer mapping;

    Staging(Buffer buffer, int capacity) {
        this.buffer = buffer;
        this.capacity = capacity;
    }

    Buffer buffer() {
        return buffer;
    }

    int capacity() {
        return capacity;
    }

    /** Part of the mapped bytes. */
    ByteBuffer bytes(int offset, int length) {
        return Objects.requireNonNull(mapping).slice(offset, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Notes that the buffer has been mapped. Called with the device's lock. */
    void mapped() {
        mapping = buffer.mappedBytes();
    }

    /** Called with the device's lock. */
    void unmap() {
        if (mapping != null) {
            mapping = null;
            buffer.unmap();
        }
    }
}
