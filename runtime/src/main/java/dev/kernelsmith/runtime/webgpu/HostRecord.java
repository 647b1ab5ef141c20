package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.Device;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * One fault record in the host's memory. A launch that has it needs no copy to be read back, which is a fifth of the
 * time of a short launch and its wait. Guarded by the device's lock.
 */
final class HostRecord {
    /** Each invocation that faults costs an atomic operation across the bus. */
    static final int MAX_INVOCATIONS = 1 << 16;

    private final Device.HostVisible memory;
    private boolean taken;

    HostRecord(Device.HostVisible memory) {
        this.memory = memory;
    }

    Buffer buffer() {
        return memory.buffer();
    }

    /** Takes the record for a batch, unless another has it. The reader gets it afterwards, if it was filled in. */
    boolean claim(Batch batch, Consumer<ByteBuffer> reader) {
        if (taken) {
            return false;
        }
        taken = true;
        batch.onRetire(() -> {
            taken = false;
            if (FaultRecords.deliver(memory.bytes(), 0, reader)) {
                memory.bytes().put(0, new byte[FaultRecords.RECORD_BYTES]);
            }
        });
        return true;
    }
}
