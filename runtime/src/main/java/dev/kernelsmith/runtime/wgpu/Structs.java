package dev.kernelsmith.runtime.wgpu;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The native memory of one call's descriptors. */
final class Structs implements AutoCloseable {
    private final List<Memory> blocks = new ArrayList<>();

    /** Lays out fields in order, as C does. An array is its elements one after another. */
    final class Struct {
        private ByteBuffer bytes = ByteBuffer.allocate(128).order(ByteOrder.nativeOrder());

        Struct u32(int value) {
            room(Integer.BYTES).putInt(value);
            return this;
        }

        /** A pointer, handle, size or set of flags. */
        Struct u64(long value) {
            room(Long.BYTES).putLong(value);
            return this;
        }

        Struct zeros(int longs) {
            for (int i = 0; i < longs; i++) {
                u64(0);
            }
            return this;
        }

        /** A WGPUChainedStruct that ends its chain. */
        Struct chain(int type) {
            return u64(0).u32(type).u32(0);
        }

        /** A descriptor's {@code nextInChain} and an empty label. */
        Struct header(long next) {
            return u64(next).zeros(2);
        }

        Struct string(String text) {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            return u64(copy(utf8, utf8.length)).u64(utf8.length);
        }

        long address() {
            return copy(bytes.array(), bytes.position());
        }

        private ByteBuffer room(int size) {
            if (bytes.remaining() < 2 * size) {
                bytes = ByteBuffer.allocate(2 * bytes.capacity())
                        .order(bytes.order())
                        .put(bytes.flip());
            }
            return bytes.position((bytes.position() + size - 1) & -size);
        }
    }

    Struct struct() {
        return new Struct();
    }

    /** Zeroed memory that lives until this is closed. */
    Pointer allocate(long bytes) {
        Memory block = new Memory(bytes + Long.BYTES);
        blocks.add(block);
        block.clear();
        return block;
    }

    @Override
    public void close() {
        blocks.forEach(Memory::close);
    }

    private long copy(byte[] bytes, int length) {
        Pointer block = allocate(length);
        block.write(0, bytes, 0, length);
        return Pointer.nativeValue(block);
    }
}
