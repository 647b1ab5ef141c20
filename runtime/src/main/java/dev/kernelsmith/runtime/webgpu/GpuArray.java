package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.Buffer;

/** An array in device memory. */
final class GpuArray implements DeviceBuffer {
    private final ElementType type;
    private final int length;
    private final Allocations.Allocation allocation;

    GpuArray(ElementType type, int length, Allocations.Allocation allocation) {
        this.type = type;
        this.length = length;
        this.allocation = allocation;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public boolean isReused() {
        return allocation.reused();
    }

    ElementType type() {
        return type;
    }

    /** The size of this many elements, which is also the offset of the element with this index. */
    long bytes(int elements) {
        return (long) elements * type.bytes();
    }

    Allocations.Allocation allocation() {
        return allocation;
    }

    Buffer buffer() {
        return allocation.buffer();
    }

    /** The whole granules that hold a range which starts at one. */
    Bindable.Part part(int offset, int count) {
        return new Bindable.Part(
                buffer(), bytes(offset), (bytes(count) + Allocations.GRANULE - 1) & -Allocations.GRANULE);
    }

    /** Whether a range starts at a whole word, and ends at one or at the padding. WebGPU moves nothing less. */
    boolean isWholeWords(int offset, int count) {
        return bytes(offset) % Integer.BYTES == 0 && (bytes(count) % Integer.BYTES == 0 || offset + count == length);
    }

    /** The size of a range, with the padding if it reaches that. */
    long paddedBytes(int offset, int count) {
        return offset + count == length ? allocation.bytes() - bytes(offset) : bytes(count);
    }
}
