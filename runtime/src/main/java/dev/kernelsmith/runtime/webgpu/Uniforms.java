package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.Device;

/**
 * The launch words that do not go as push constants. All batches use one buffer, since each writes it just before its
 * submit and so after the batch before. Guarded by the device's lock.
 */
final class Uniforms {
    /** The most launch words, and the least binding size that WebGPU's compatibility mode promises. */
    static final int WINDOW_BYTES = 16 << 10;

    static final int BYTES = 4 * WINDOW_BYTES;

    private final Device device;
    private final Buffer buffer;
    private final BindGroup group;
    private final int alignment;
    private final int[] words = new int[BYTES / Integer.BYTES];
    private int usedBytes;

    Uniforms(Device device, Buffer buffer, BindGroup group, int alignment) {
        this.device = device;
        this.buffer = buffer;
        this.group = group;
        this.alignment = alignment;
    }

    Buffer buffer() {
        return buffer;
    }

    BindGroup group() {
        return group;
    }

    boolean hasRoomFor(int launches) {
        return usedBytes + launches * WINDOW_BYTES <= BYTES;
    }

    /** Returns the offset at which the batch that is being encoded finds these words. */
    int add(int[] launchWords) {
        int offset = usedBytes;
        System.arraycopy(launchWords, 0, words, offset / Integer.BYTES, launchWords.length);
        usedBytes += (launchWords.length * Integer.BYTES + alignment - 1) / alignment * alignment;
        return offset;
    }

    void flush() {
        if (usedBytes > 0) {
            device.writeBuffer(buffer, words, usedBytes / Integer.BYTES);
            usedBytes = 0;
        }
    }
}
