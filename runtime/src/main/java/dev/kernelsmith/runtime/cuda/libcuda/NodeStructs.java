package dev.kernelsmith.runtime.cuda.libcuda;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The structs of cuda.h that describe a graph's nodes, as aligned words. A field that is not set here is zero. */
final class NodeStructs {
    private static final int MEMORYTYPE_DEVICE = 2;

    private NodeStructs() {}

    /** A {@code CUDA_KERNEL_NODE_PARAMS_v1}. */
    static long[] kernel(long function, int x, int y, int z, int threads, int sharedBytes, long kernelParams) {
        return words(struct(56)
                .putLong(0, function)
                .putInt(8, x) // gridDimX
                .putInt(12, y)
                .putInt(16, z)
                .putInt(20, threads) // blockDimX
                .putInt(24, 1)
                .putInt(28, 1)
                .putInt(32, sharedBytes)
                .putLong(40, kernelParams));
    }

    /** A {@code CUDA_MEMCPY3D} of one row. */
    static long[] copy(long target, long source, long bytes) {
        return words(struct(200)
                .putInt(32, MEMORYTYPE_DEVICE) // srcMemoryType
                .putLong(48, source)
                .putInt(120, MEMORYTYPE_DEVICE) // dstMemoryType
                .putLong(136, target)
                .putLong(176, bytes) // WidthInBytes
                .putLong(184, 1) // Height
                .putLong(192, 1)); // Depth
    }

    /** A {@code CUDA_MEMSET_NODE_PARAMS} of one row. */
    static long[] set(long target, int value, int valueBytes, long count) {
        return words(struct(40)
                .putLong(0, target)
                .putInt(16, value)
                .putInt(20, valueBytes) // elementSize
                .putLong(24, count) // width
                .putLong(32, 1)); // height
    }

    private static ByteBuffer struct(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
    }

    private static long[] words(ByteBuffer struct) {
        long[] words = new long[struct.capacity() / Long.BYTES];
        struct.asLongBuffer().get(words);
        return words;
    }
}
