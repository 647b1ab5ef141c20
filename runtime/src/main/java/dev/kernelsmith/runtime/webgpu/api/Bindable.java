package dev.kernelsmith.runtime.webgpu.api;

/** What a storage binding holds: a whole buffer, or part of one. */
public sealed interface Bindable permits Buffer, Bindable.Part {
    /** Its offset is a multiple of the device's alignment for storage. */
    record Part(Buffer buffer, long offset, long bytes) implements Bindable {}

    static Buffer bufferOf(Bindable bound) {
        return bound instanceof Part part ? part.buffer() : (Buffer) bound;
    }
}
