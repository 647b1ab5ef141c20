package dev.kernelsmith.runtime.cuda.api;

import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * The functions of {@code cuda.h} that the driver calls. Each returns what the C function stores through its first pointer,
 * and throws {@link CudaException} for any status but success.
 *
 * <p>Handles and addresses are never 0. All methods may be called from any thread, at the same time. Those from {@link
 * #cuStreamCreate} on need a current context, which is the top of the calling thread's stack, and fail with {@link
 * CudaException#INVALID_CONTEXT} without one. After a sticky error, such as a stray access, they all fail with that error.
 *
 * <p>Copies, fills, launches and events take effect in the order of their stream, at any time after the call. Streams are
 * not ordered with each other. The runtime never passes the default stream, or a size of 0.
 */
public interface Cuda {
    /**
     * The system property that puts a stand-in in the place of the native library. It names a class that has a public
     * constructor without parameters and implements {@code Supplier<Cuda>}. That is asked whenever devices are looked for.
     */
    String STAND_IN_PROPERTY = "kernelsmith.cuda.standIn";

    /** The flag of a stream that does not wait for the default stream. */
    int STREAM_NON_BLOCKING = 1;

    /** The flag of an event that takes no timestamp. */
    int EVENT_DISABLE_TIMING = 2;

    /** The flag of host memory that kernels can reach. */
    int MEMHOSTALLOC_DEVICEMAP = 2;

    /** The attribute of a function that limits its dynamic shared memory. Without it, a block has 48 KiB in all. */
    int FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8;

    /** The attributes of a device that are asked for. */
    enum Attribute {
        MAX_THREADS_PER_BLOCK(1),

        /** 1 if a watchdog ends long kernels. */
        KERNEL_EXEC_TIMEOUT(17),
        /** 1 if it shares the host's memory. */
        INTEGRATED(18),
        COMPUTE_CAPABILITY_MAJOR(75),
        COMPUTE_CAPABILITY_MINOR(76),
        MAX_SHARED_MEMORY_PER_BLOCK_OPTIN(97);

        private final int code;

        Attribute(int code) {
            this.code = code;
        }

        /** Its value in {@code CUdevice_attribute}. */
        public int code() {
            return code;
        }
    }

    /**
     * Part of an allocation of {@link #cuMemHostAlloc}, as little-endian bytes that share its memory. This is no function of
     * CUDA's, and needs no context.
     */
    ByteBuffer view(long hostAddress, int bytes);

    /** Starts the driver, with no flags. It fails with {@link CudaException#NO_DEVICE} if none is visible. */
    void cuInit();

    /** The newest version of CUDA that the driver supports, such as 11020 for 11.2. It needs no {@link #cuInit}. */
    int cuDriverGetVersion();

    int cuDeviceGetCount();

    /** The device at this place among the visible ones. It may be 0. */
    int cuDeviceGet(int ordinal);

    String cuDeviceGetName(int device);

    /** The UUID that {@code nvidia-smi -L} prints, which for a MIG instance is the instance's own. */
    UUID cuDeviceGetUuid(int device);

    /** The bytes of the device's memory. */
    long cuDeviceTotalMem(int device);

    int cuDeviceGetAttribute(Attribute attribute, int device);

    /** Counts one more user of the device's primary context, and returns that without making it current. */
    long cuDevicePrimaryCtxRetain(int device);

    /** Counts one user less. The last one ends the context, with all that it holds. */
    void cuDevicePrimaryCtxRelease(int device);

    /** Puts a context on the calling thread's stack. That works after a sticky error too. */
    void cuCtxPushCurrent(long context);

    /** Takes the top context off the calling thread's stack. */
    void cuCtxPopCurrent();

    long cuStreamCreate(int flags);

    /** Waits for all that the stream has been given. */
    void cuStreamSynchronize(long stream);

    void cuStreamDestroy(long stream);

    long cuEventCreate(int flags);

    /** Makes the event stand for all that the stream has been given so far, in place of what it stood for. */
    void cuEventRecord(long event, long stream);

    /** Whether all that the event stands for has ended. The status {@code CUDA_ERROR_NOT_READY} is false, and no error. */
    boolean cuEventQuery(long event);

    /** The milliseconds between two events that take timestamps and have both been passed. */
    float cuEventElapsedTime(long start, long end);

    void cuEventDestroy(long event);

    /**
     * Device memory that holds garbage and starts at a multiple of 256. It fails with {@link CudaException#OUT_OF_MEMORY},
     * which is not sticky. The runtime may ask for more than a buffer needs, and uses the memory for one buffer after another.
     */
    long cuMemAlloc(long bytes);

    /** Frees device memory, which no unfinished work may use. */
    void cuMemFree(long deviceAddress);

    /** Pinned host memory that holds garbage. */
    long cuMemHostAlloc(int bytes, int flags);

    /** The address at which kernels see the start of an allocation with {@link #MEMHOSTALLOC_DEVICEMAP}. */
    long cuMemHostGetDevicePointer(long hostAddress);

    /** Frees host memory, which no unfinished work may use. */
    void cuMemFreeHost(long hostAddress);

    /** Copies from within an allocation of {@link #cuMemHostAlloc}, which is read when the copy's turn comes. */
    void cuMemcpyHtoDAsync(long deviceTarget, long hostSource, long bytes, long stream);

    /** Copies to within an allocation of {@link #cuMemHostAlloc}. */
    void cuMemcpyDtoHAsync(long hostTarget, long deviceSource, long bytes, long stream);

    /** Copies between ranges that must not overlap. */
    void cuMemcpyDtoDAsync(long deviceTarget, long deviceSource, long bytes, long stream);

    void cuMemsetD8Async(long deviceTarget, byte value, long count, long stream);

    /** Sets {@code count} values from an even address on. */
    void cuMemsetD16Async(long deviceTarget, short value, long count, long stream);

    /** Sets {@code count} values from a multiple of 4 on. */
    void cuMemsetD32Async(long deviceTarget, int value, long count, long stream);

    /** Compiles PTX to a module with variables of its own. If it is refused, the exception's detail has the compiler's log. */
    long cuModuleLoadDataEx(String ptx);

    /** An entry point. It fails with {@link CudaException#NOT_FOUND}. */
    long cuModuleGetFunction(long module, String name);

    /** The device address of a module's variable. It fails with {@link CudaException#NOT_FOUND}. */
    long cuModuleGetGlobal(long module, String name);

    /** Frees a module, which no unfinished work may use. */
    void cuModuleUnload(long module);

    void cuFuncSetAttribute(long function, int attribute, int value);

    /**
     * Launches blocks that are each one row of threads. There may be 2^31 - 1 along X, and 65,535 along Y and Z.
     *
     * @param kernelParams an address within an allocation of {@link #cuMemHostAlloc}. Its 8 bytes hold a second such address,
     *     of the value of the function's only parameter. As many bytes as that parameter has are copied before this returns.
     */
    void cuLaunchKernel(
            long function,
            int blocksX,
            int blocksY,
            int blocksZ,
            int threads,
            int dynamicSharedBytes,
            long stream,
            long kernelParams);

    /** An empty graph. Each function that adds a node returns it, and takes the one that it follows, or 0 for the first. */
    long cuGraphCreate();

    /** Adds what {@link #cuLaunchKernel} does, with a copy of the value of the function's only parameter. */
    long cuGraphAddKernelNode(
            long graph,
            long after,
            long function,
            int blocksX,
            int blocksY,
            int blocksZ,
            int threads,
            int dynamicSharedBytes,
            byte[] parameter);

    /** Adds a copy of less than 2 GiB, between ranges of device memory that must not overlap. */
    long cuGraphAddMemcpyNode(long graph, long after, long deviceTarget, long deviceSource, long bytes, long context);

    /** Adds the setting of {@code count} values of 1, 2 or 4 bytes. The value has no bits beyond those. */
    long cuGraphAddMemsetNode(
            long graph, long after, long deviceTarget, int value, int valueBytes, long count, long context);

    /** Makes an executable graph, which does not need the graph afterwards. */
    long cuGraphInstantiate(long graph);

    void cuGraphDestroy(long graph);

    /** Gives a stream all the nodes. Their functions and memory must be there until they have run. */
    void cuGraphLaunch(long executable, long stream);

    /** Frees an executable graph, which no unfinished work may use. */
    void cuGraphExecDestroy(long executable);
}
