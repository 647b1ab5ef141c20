package dev.kernelsmith.runtime.webgpu;

import java.util.function.Consumer;

/** One step in a device's order. */
interface Command {
    /**
     * Adds as much of itself to the batch as belongs there. Called with the device's lock.
     *
     * @return whether that was all. If not, it is asked again with a later batch.
     */
    boolean encode(Batch batch);

    /** A command that any batch has room for. */
    static Command of(Consumer<Batch> encoding) {
        return batch -> {
            encoding.accept(batch);
            return true;
        };
    }
}
