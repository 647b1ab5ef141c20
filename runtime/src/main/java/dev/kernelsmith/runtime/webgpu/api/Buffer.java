package dev.kernelsmith.runtime.webgpu.api;

import java.nio.ByteBuffer;

/** A WebGPU buffer. */
public non-sealed interface Buffer extends Bindable {
    /** What a buffer is for, with WebGPU's usage flags for that. */
    enum Usage {
        /** Storage, copied from and to. */
        STORAGE(0x80 | 0x4 | 0x8),
        /** Storage that also gives the size of a dispatch. */
        INDIRECT(0x100 | 0x80 | 0x4 | 0x8),
        /** Uniforms, copied to. */
        UNIFORM(0x40 | 0x8),
        /** Resolved queries, copied from. */
        QUERIES(0x200 | 0x4),
        /** Storage that is copied to and mapped for reading, which is an extension. */
        HOST_VISIBLE(0x80 | 0x8 | 0x1),
        /** Mapped for writing, copied from. */
        UPLOAD(0x2 | 0x4),
        /** Copied to, mapped for reading. */
        DOWNLOAD(0x1 | 0x8);

        private final int flags;

        Usage(int flags) {
            this.flags = flags;
        }

        public int flags() {
            return flags;
        }
    }

    /** Hears how a mapping ended. It must not call the device. */
    interface MapListener {
        void mapped(boolean success);
    }

    /** Starts to map the whole buffer. A later poll or submit tells the listener. */
    void map(MapListener listener);

    /** The bytes of a mapped buffer, little-endian, which any thread may use until it is unmapped. */
    ByteBuffer mappedBytes();

    void unmap();

    /** Frees the buffer once the commands that were encoded with it have run. */
    void release();
}
