package dev.kernelsmith.runtime.cuda.memory;

import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.ElementType;
import java.util.concurrent.atomic.AtomicInteger;

/** A buffer in a CUDA device's memory. */
public final class CudaArray implements DeviceBuffer {
    private final ElementType type;
    private final int length;
    private final DeviceMemory.Block block;
    private final boolean reused;
    /** Its owner, and each download that has yet to give the queue some of its chunks. */
    private final AtomicInteger holders = new AtomicInteger(1);

    CudaArray(ElementType type, int length, DeviceMemory.Block block, boolean reused) {
        this.type = type;
        this.length = length;
        this.block = block;
        this.reused = reused;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public boolean isReused() {
        return reused;
    }

    /** Where the element with this index lies. */
    public long address(int index) {
        return block.address() + bytes(index);
    }

    /** A range as a kernel's argument. It has no memory of its own to hold or release. */
    public CudaArray part(int start, int count) {
        return new CudaArray(type, count, new DeviceMemory.Block(address(start), bytes(count)), reused);
    }

    ElementType type() {
        return type;
    }

    long bytes(int elements) {
        return (long) elements * type.bytes();
    }

    DeviceMemory.Block block() {
        return block;
    }

    void hold() {
        holders.incrementAndGet();
    }

    /** Returns whether that was the last holder. */
    boolean letGo() {
        return holders.decrementAndGet() == 0;
    }
}
