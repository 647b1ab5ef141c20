package dev.kernelsmith.standin.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** One allocation or variable, at an address. */
public final class Region {
    private final String name;
    private final long base;
    private final ByteBuffer bytes;

    public Region(String name, long base, ByteBuffer bytes) {
        this.name = name;
        this.base = base;
        this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    public String name() {
        return name;
    }

    public long base() {
        return base;
    }

    public int size() {
        return bytes.capacity();
    }

    /** For absolute accesses only, since threads share it. */
    public ByteBuffer bytes() {
        return bytes;
    }

    public boolean holds(long address, long length) {
        long offset = address - base;
        return offset >= 0 && length >= 0 && offset <= bytes.capacity() - length;
    }

    /** A view of a part that this region {@link #holds}. */
    public ByteBuffer slice(long address, long length) {
        return bytes.slice((int) (address - base), (int) length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Where an address lies, for a message. */
    public String locate(long address) {
        return "offset " + (address - base) + " of " + this;
    }

    @Override
    public String toString() {
        return name + " (" + size() + " bytes)";
    }
}
