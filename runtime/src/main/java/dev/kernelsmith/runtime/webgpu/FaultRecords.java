package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.launch.LaunchReport;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.Encoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;

/**
 * The buffer that every kernel binds for its faults. Each batch in flight has its own slot of records, which is cleared
 * only after a fault. Guarded by the device's lock.
 */
final class FaultRecords {
    static final int RECORD_BYTES = LaunchReport.FAULT_RECORD_BYTES;

    private static final int SLOT_BYTES = Batch.MAX_LAUNCHES * RECORD_BYTES;

    static final int COUNT = CommandQueue.MAX_BATCHES_IN_FLIGHT * Batch.MAX_LAUNCHES;
    static final int BYTES = COUNT * RECORD_BYTES;

    private final Buffer buffer;
    private final boolean[] dirty = new boolean[CommandQueue.MAX_BATCHES_IN_FLIGHT];

    FaultRecords(Buffer buffer) {
        this.buffer = buffer;
    }

    static int firstOf(int slot) {
        return slot * Batch.MAX_LAUNCHES;
    }

    Buffer buffer() {
        return buffer;
    }

    void clean(int slot, Encoder encoder) {
        if (dirty[slot]) {
            encoder.clear(buffer, (long) slot * SLOT_BYTES, SLOT_BYTES);
            dirty[slot] = false;
        }
    }

    /** Ends a batch with the reading of its records. A reader gets its own if it was filled in. */
    void read(Batch batch, int slot, List<Consumer<ByteBuffer>> readers) {
        batch.read(buffer, (long) slot * SLOT_BYTES, readers.size() * RECORD_BYTES, records -> {
            for (int i = 0; i < readers.size(); i++) {
                dirty[slot] |= deliver(records, i, readers.get(i));
            }
        });
    }

    /** Gives a reader the record with this index if it was filled in, and returns whether it was. */
    static boolean deliver(ByteBuffer records, int index, Consumer<ByteBuffer> reader) {
        int start = index * RECORD_BYTES;
        if (!LaunchReport.isFilledIn(records, start)) {
            return false;
        }
        reader.accept(records.slice(start, RECORD_BYTES).order(ByteOrder.LITTLE_ENDIAN));
        return true;
    }
}
