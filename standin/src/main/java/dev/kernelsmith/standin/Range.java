package dev.kernelsmith.standin;

import dev.kernelsmith.standin.memory.AddressSpace;
import dev.kernelsmith.standin.memory.Region;
import java.nio.ByteBuffer;

/** Bytes that must lie in one live allocation, both when work is given and when it is done. */
record Range(AddressSpace space, long address, long length) {
    ByteBuffer bytes() {
        Region region = space.near(address);
        if (region == null || length <= 0 || !region.holds(address, length)) {
            throw Refusal.misuse(
                    Status.INVALID_VALUE, "A stray range of " + length + " bytes at " + space.locate(address));
        }
        return region.slice(address, length);
    }

    /** Checks a copy, and returns what does it. */
    Runnable copyFrom(Range source) {
        bytes();
        source.bytes();
        Refusal.requireValue(Math.abs(address - source.address) >= length, "the ranges overlap");
        return () -> bytes().put(source.bytes());
    }

    /** Checks a fill, and returns what does it. */
    Runnable fill(int value, int width) {
        bytes();
        Refusal.requireValue(address % width == 0, "the address is not a multiple of " + width);
        return () -> {
            ByteBuffer bytes = bytes();
            for (int at = 0; at < width; at++) bytes.put(at, (byte) (value >> (8 * at)));
            for (long filled = width; filled < length; filled *= 2) {
                bytes.put((int) filled, bytes, 0, (int) Math.min(filled, length - filled));
            }
        };
    }
}
