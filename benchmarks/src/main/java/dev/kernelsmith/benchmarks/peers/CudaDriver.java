package dev.kernelsmith.benchmarks.peers;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;

/** The few calls of CUDA's driver API that are needed. Handles and device addresses are 64-bit integers. */
final class CudaDriver {
    static final int COMPUTE_CAPABILITY_MAJOR = 75;
    static final int COMPUTE_CAPABILITY_MINOR = 76;
    static final int CAPTURE_MODE_THREAD_LOCAL = 1;

    private static boolean loaded;

    private CudaDriver() {}

    static synchronized void load() {
        if (loaded) return;
        String library = Platform.isWindows() ? "nvcuda" : "libcuda.so.1";
        try {
            Native.register(CudaDriver.class, library);
        } catch (UnsatisfiedLinkError e) {
            throw new UnavailableException("NVIDIA's driver (" + library + ") is not installed.", e);
        }
        int status = cuInit(0);
        if (status != 0) throw new UnavailableException("CUDA does not start: " + errorName(status) + ".");
        loaded = true;
    }

    static void check(int status) {
        if (status != 0) throw new IllegalStateException("CUDA answered " + errorName(status));
    }

    private static String errorName(int status) {
        PointerByReference name = new PointerByReference();
        return cuGetErrorName(status, name) == 0 ? name.getValue().getString(0) : "error " + status;
    }

    private static native int cuInit(int flags);

    private static native int cuGetErrorName(int status, PointerByReference name);

    static native int cuDeviceGet(int[] device, int ordinal);

    static native int cuDeviceGetName(byte[] name, int capacity, int device);

    static native int cuDeviceGetAttribute(int[] value, int attribute, int device);

    static native int cuDevicePrimaryCtxRetain(long[] context, int device);

    static native int cuCtxSetCurrent(long context);

    static native int cuCtxSynchronize();

    static native int cuModuleLoadData(long[] module, byte[] image);

    static native int cuModuleGetFunction(long[] function, long module, String name);

    static native int cuModuleUnload(long module);

    @SuppressWarnings("checkstyle:mainOnly") // The name is CUDA's.
    static native int cuMemAlloc_v2(long[] address, long bytes);

    @SuppressWarnings("checkstyle:mainOnly")
    static native int cuMemFree_v2(long address);

    @SuppressWarnings("checkstyle:mainOnly")
    static native int cuMemcpyHtoD_v2(long to, Pointer from, long bytes);

    @SuppressWarnings("checkstyle:mainOnly")
    static native int cuMemcpyDtoH_v2(Pointer to, long from, long bytes);

    @SuppressWarnings("checkstyle:mainOnly")
    static native int cuMemsetD8_v2(long address, byte value, long bytes);

    static native int cuStreamCreate(long[] stream, int flags);

    @SuppressWarnings("checkstyle:mainOnly")
    static native int cuStreamDestroy_v2(long stream);

    @SuppressWarnings("checkstyle:mainOnly")
    static native int cuStreamBeginCapture_v2(long stream, int mode);

    static native int cuStreamEndCapture(long stream, long[] graph);

    static native int cuGraphInstantiateWithFlags(long[] executable, long graph, long flags);

    static native int cuGraphLaunch(long executable, long stream);

    static native int cuGraphExecDestroy(long executable);

    static native int cuGraphDestroy(long graph);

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
            long arguments,
            long extra);
}
