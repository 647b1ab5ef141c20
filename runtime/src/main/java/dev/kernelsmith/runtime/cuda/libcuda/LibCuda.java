package dev.kernelsmith.runtime.cuda.libcuda;

import org.jspecify.annotations.Nullable;

/**
 * The functions of cuda.h that are used, under the symbols that every driver since CUDA 11.2 has. Each returns a {@code
 * CUresult}. Every handle, pointer and size is a {@code long}, and an array stands for a pointer to a result.
 */
@SuppressWarnings("checkstyle:MethodName") // They are the library's symbols.
final class LibCuda {
    private LibCuda() {}

    static native int cuGetErrorName(int status, long[] text);

    static native int cuGetErrorString(int status, long[] text);

    static native int cuInit(int flags);

    static native int cuDriverGetVersion(int[] version);

    static native int cuDeviceGetCount(int[] count);

    static native int cuDeviceGet(int[] device, int ordinal);

    static native int cuDeviceGetName(byte[] name, int length, int device);

    static native int cuDeviceTotalMem_v2(long[] bytes, int device);

    static native int cuDeviceGetAttribute(int[] value, int attribute, int device);

    static native int cuDevicePrimaryCtxRetain(long[] context, int device);

    static native int cuDevicePrimaryCtxRelease_v2(int device);

    static native int cuCtxPushCurrent_v2(long context);

    static native int cuCtxPopCurrent_v2(long context);

    static native int cuStreamCreate(long[] stream, int flags);

    static native int cuStreamSynchronize(long stream);

    static native int cuStreamDestroy_v2(long stream);

    static native int cuEventCreate(long[] event, int flags);

    static native int cuEventRecord(long event, long stream);

    static native int cuEventQuery(long event);

    static native int cuEventElapsedTime(float[] milliseconds, long start, long end);

    static native int cuEventDestroy_v2(long event);

    static native int cuMemAlloc_v2(long[] address, long bytes);

    static native int cuMemFree_v2(long address);

    static native int cuMemHostAlloc(long[] address, long bytes, int flags);

    static native int cuMemHostGetDevicePointer_v2(long[] deviceAddress, long hostAddress, int flags);

    static native int cuMemFreeHost(long address);

    static native int cuMemcpyHtoDAsync_v2(long target, long source, long bytes, long stream);

    static native int cuMemcpyDtoHAsync_v2(long target, long source, long bytes, long stream);

    static native int cuMemcpyDtoDAsync_v2(long target, long source, long bytes, long stream);

    /** The value is unsigned and narrower. As a {@code byte} or {@code short} it would be widened with its sign. */
    static native int cuMemsetD8Async(long target, int value, long count, long stream);

    static native int cuMemsetD16Async(long target, int value, long count, long stream);

    static native int cuMemsetD32Async(long target, int value, long count, long stream);

    static native int cuModuleLoadDataEx(long[] module, byte[] image, int optionCount, int[] options, long[] values);

    static native int cuModuleGetFunction(long[] function, long module, byte[] name);

    static native int cuModuleGetGlobal_v2(long[] address, long[] bytes, long module, byte[] name);

    static native int cuModuleUnload(long module);

    static native int cuFuncSetAttribute(long function, int attribute, int value);

    static native int cuLaunchKernel(
            long function,
            int gridX,
            int gridY,
            int gridZ,
            int blockX,
            int blockY,
            int blockZ,
            int sharedBytes,
            long stream,
            long kernelParams,
            long extra);

    static native int cuGraphCreate(long[] graph, int flags);

    /** Since CUDA 12 the header gives this name to a second version. This symbol takes the first version's struct. */
    static native int cuGraphAddKernelNode(
            long[] node, long graph, long @Nullable [] after, long afterCount, long[] struct);

    static native int cuGraphAddMemcpyNode(
            long[] node, long graph, long @Nullable [] after, long afterCount, long[] struct, long context);

    static native int cuGraphAddMemsetNode(
            long[] node, long graph, long @Nullable [] after, long afterCount, long[] struct, long context);

    static native int cuGraphDestroy(long graph);

    static native int cuGraphLaunch(long executable, long stream);

    static native int cuGraphExecDestroy(long executable);
}
