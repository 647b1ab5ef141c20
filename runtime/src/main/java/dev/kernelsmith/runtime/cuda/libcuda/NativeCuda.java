package dev.kernelsmith.runtime.cuda.libcuda;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.cuda.api.CudaException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Calls {@link LibCuda}, and turns its statuses into exceptions. */
final class NativeCuda implements Cuda {
    private static final int NOT_READY = 600;
    private static final int JIT_ERROR_LOG_BUFFER = 5;
    private static final int JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6;
    private static final int LOG_BYTES = 16 << 10;
    private static final int NAME_BYTES = 256;
    private static final String UTF_8 = "UTF-8";
    private static final String INSTANTIATE_WITH_FLAGS = "cuGraphInstantiateWithFlags";

    private final Function uuidFunction;
    private final Function instantiateFunction;

    NativeCuda(NativeLibrary library) {
        // Both of the later ones are from CUDA 11.4. Only the later UUID tells a MIG instance from its card.
        uuidFunction = either(library, "cuDeviceGetUuid_v2", "cuDeviceGetUuid");
        instantiateFunction = either(library, INSTANTIATE_WITH_FLAGS, "cuGraphInstantiate_v2");
    }

    private static Function either(NativeLibrary library, String later, String earlier) {
        try {
            return library.getFunction(later);
        } catch (UnsatisfiedLinkError olderDriver) {
            return library.getFunction(earlier);
        }
    }

    @Override
    public ByteBuffer view(long hostAddress, int bytes) {
        return new Pointer(hostAddress).getByteBuffer(0, bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void cuInit() {
        check("cuInit", LibCuda.cuInit(0));
    }

    @Override
    public int cuDriverGetVersion() {
        int[] result = new int[1];
        check("cuDriverGetVersion", LibCuda.cuDriverGetVersion(result));
        return result[0];
    }

    @Override
    public int cuDeviceGetCount() {
        int[] result = new int[1];
        check("cuDeviceGetCount", LibCuda.cuDeviceGetCount(result));
        return result[0];
    }

    @Override
    public int cuDeviceGet(int ordinal) {
        int[] result = new int[1];
        check("cuDeviceGet", LibCuda.cuDeviceGet(result, ordinal));
        return result[0];
    }

    @Override
    public String cuDeviceGetName(int device) {
        byte[] name = new byte[NAME_BYTES];
        check("cuDeviceGetName", LibCuda.cuDeviceGetName(name, name.length - 1, device));
        return Native.toString(name, UTF_8);
    }

    @Override
    public UUID cuDeviceGetUuid(int device) {
        byte[] bytes = new byte[2 * Long.BYTES];
        check("cuDeviceGetUuid", uuidFunction.invokeInt(new Object[] {bytes, device}));
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(), halves.getLong());
    }

    @Override
    public long cuDeviceTotalMem(int device) {
        long[] result = new long[1];
        check("cuDeviceTotalMem", LibCuda.cuDeviceTotalMem_v2(result, device));
        return result[0];
    }

    @Override
    public int cuDeviceGetAttribute(Attribute attribute, int device) {
        int[] result = new int[1];
        check("cuDeviceGetAttribute", LibCuda.cuDeviceGetAttribute(result, attribute.code(), device));
        return result[0];
    }

    @Override
    public long cuDevicePrimaryCtxRetain(int device) {
        long[] result = new long[1];
        check("cuDevicePrimaryCtxRetain", LibCuda.cuDevicePrimaryCtxRetain(result, device));
        return result[0];
    }

    @Override
    public void cuDevicePrimaryCtxRelease(int device) {
        check("cuDevicePrimaryCtxRelease", LibCuda.cuDevicePrimaryCtxRelease_v2(device));
    }

    @Override
    public void cuCtxPushCurrent(long context) {
        check("cuCtxPushCurrent", LibCuda.cuCtxPushCurrent_v2(context));
    }

    @Override
    public void cuCtxPopCurrent() {
        check("cuCtxPopCurrent", LibCuda.cuCtxPopCurrent_v2(0));
    }

    @Override
    public long cuStreamCreate(int flags) {
        long[] result = new long[1];
        check("cuStreamCreate", LibCuda.cuStreamCreate(result, flags));
        return result[0];
    }

    @Override
    public void cuStreamSynchronize(long stream) {
        check("cuStreamSynchronize", LibCuda.cuStreamSynchronize(stream));
    }

    @Override
    public void cuStreamDestroy(long stream) {
        check("cuStreamDestroy", LibCuda.cuStreamDestroy_v2(stream));
    }

    @Override
    public long cuEventCreate(int flags) {
        long[] result = new long[1];
        check("cuEventCreate", LibCuda.cuEventCreate(result, flags));
        return result[0];
    }

    @Override
    public void cuEventRecord(long event, long stream) {
        check("cuEventRecord", LibCuda.cuEventRecord(event, stream));
    }

    @Override
    public boolean cuEventQuery(long event) {
        int status = LibCuda.cuEventQuery(event);
        if (status == NOT_READY) {
            return false;
        }
        check("cuEventQuery", status);
        return true;
    }

    @Override
    public float cuEventElapsedTime(long start, long end) {
        float[] result = new float[1];
        check("cuEventElapsedTime", LibCuda.cuEventElapsedTime(result, start, end));
        return result[0];
    }

    @Override
    public void cuEventDestroy(long event) {
        check("cuEventDestroy", LibCuda.cuEventDestroy_v2(event));
    }

    @Override
    public long cuMemAlloc(long bytes) {
        long[] result = new long[1];
        check("cuMemAlloc", LibCuda.cuMemAlloc_v2(result, bytes));
        return result[0];
    }

    @Override
    public void cuMemFree(long deviceAddress) {
        check("cuMemFree", LibCuda.cuMemFree_v2(deviceAddress));
    }

    @Override
    public long cuMemHostAlloc(int bytes, int flags) {
        long[] result = new long[1];
        check("cuMemHostAlloc", LibCuda.cuMemHostAlloc(result, bytes, flags));
        return result[0];
    }

    @Override
    public long cuMemHostGetDevicePointer(long hostAddress) {
        long[] result = new long[1];
        check("cuMemHostGetDevicePointer", LibCuda.cuMemHostGetDevicePointer_v2(result, hostAddress, 0));
        return result[0];
    }

    @Override
    public void cuMemFreeHost(long hostAddress) {
        check("cuMemFreeHost", LibCuda.cuMemFreeHost(hostAddress));
    }

    @Override
    public void cuMemcpyHtoDAsync(long deviceTarget, long hostSource, long bytes, long stream) {
        check("cuMemcpyHtoDAsync", LibCuda.cuMemcpyHtoDAsync_v2(deviceTarget, hostSource, bytes, stream));
    }

    @Override
    public void cuMemcpyDtoHAsync(long hostTarget, long deviceSource, long bytes, long stream) {
        check("cuMemcpyDtoHAsync", LibCuda.cuMemcpyDtoHAsync_v2(hostTarget, deviceSource, bytes, stream));
    }

    @Override
    public void cuMemcpyDtoDAsync(long deviceTarget, long deviceSource, long bytes, long stream) {
        check("cuMemcpyDtoDAsync", LibCuda.cuMemcpyDtoDAsync_v2(deviceTarget, deviceSource, bytes, stream));
    }

    @Override
    public void cuMemsetD8Async(long deviceTarget, byte value, long count, long stream) {
        check("cuMemsetD8Async", LibCuda.cuMemsetD8Async(deviceTarget, Byte.toUnsignedInt(value), count, stream));
    }

    @Override
    public void cuMemsetD16Async(long deviceTarget, short value, long count, long stream) {
        check("cuMemsetD16Async", LibCuda.cuMemsetD16Async(deviceTarget, Short.toUnsignedInt(value), count, stream));
    }

    @Override
    public void cuMemsetD32Async(long deviceTarget, int value, long count, long stream) {
        check("cuMemsetD32Async", LibCuda.cuMemsetD32Async(deviceTarget, value, count, stream));
    }

    @Override
    public long cuModuleLoadDataEx(String ptx) {
        long log = malloc(LOG_BYTES, "the log of CUDA's compiler");
        try {
            Pointer text = new Pointer(log);
            text.clear(LOG_BYTES);
            long[] module = new long[1];
            int[] options = {JIT_ERROR_LOG_BUFFER, JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
            long[] values = {log, LOG_BYTES - 1};
            int status = LibCuda.cuModuleLoadDataEx(module, terminated(ptx), options.length, options, values);
            if (status != 0) {
                String detail = describe(status) + "\n" + text.getString(0, UTF_8);
                throw new CudaException("cuModuleLoadDataEx", status, detail.strip());
            }
            return module[0];
        } finally {
            Native.free(log);
        }
    }

    @Override
    public long cuModuleGetFunction(long module, String name) {
        long[] result = new long[1];
        check("cuModuleGetFunction", LibCuda.cuModuleGetFunction(result, module, terminated(name)));
        return result[0];
    }

    @Override
    public long cuModuleGetGlobal(long module, String name) {
        long[] result = new long[1];
        check("cuModuleGetGlobal", LibCuda.cuModuleGetGlobal_v2(result, new long[1], module, terminated(name)));
        return result[0];
    }

    @Override
    public void cuModuleUnload(long module) {
        check("cuModuleUnload", LibCuda.cuModuleUnload(module));
    }

    @Override
    public void cuFuncSetAttribute(long function, int attribute, int value) {
        check("cuFuncSetAttribute", LibCuda.cuFuncSetAttribute(function, attribute, value));
    }

    @Override
    public void cuLaunchKernel(
            long function,
            int blocksX,
            int blocksY,
            int blocksZ,
            int threads,
            int dynamicSharedBytes,
            long stream,
            long kernelParams) {
        check(
                "cuLaunchKernel",
                LibCuda.cuLaunchKernel(
                        function,
                        blocksX,
                        blocksY,
                        blocksZ,
                        threads,
                        1,
                        1,
                        dynamicSharedBytes,
                        stream,
                        kernelParams,
                        0));
    }

    @Override
    public long cuGraphCreate() {
        long[] result = new long[1];
        check("cuGraphCreate", LibCuda.cuGraphCreate(result, 0));
        return result[0];
    }

    @Override
    public long cuGraphAddKernelNode(
            long graph,
            long after,
            long function,
            int blocksX,
            int blocksY,
            int blocksZ,
            int threads,
            int dynamicSharedBytes,
            byte[] parameter) {
        // The array of one pointer, and then the value that it points to.
        long kernelParams = malloc(Long.BYTES + parameter.length, "a kernel's parameters");
        try {
            Pointer memory = new Pointer(kernelParams);
            memory.setLong(0, kernelParams + Long.BYTES);
            memory.write(Long.BYTES, parameter, 0, parameter.length);
            long[] struct =
                    NodeStructs.kernel(function, blocksX, blocksY, blocksZ, threads, dynamicSharedBytes, kernelParams);
            long[] node = new long[1];
            check(
                    "cuGraphAddKernelNode",
                    LibCuda.cuGraphAddKernelNode(node, graph, listOf(after), countOf(after), struct));
            return node[0];
        } finally {
            Native.free(kernelParams);
        }
    }

    @Override
    public long cuGraphAddMemcpyNode(
            long graph, long after, long deviceTarget, long deviceSource, long bytes, long context) {
        long[] struct = NodeStructs.copy(deviceTarget, deviceSource, bytes);
        long[] node = new long[1];
        check(
                "cuGraphAddMemcpyNode",
                LibCuda.cuGraphAddMemcpyNode(node, graph, listOf(after), countOf(after), struct, context));
        return node[0];
    }

    @Override
    public long cuGraphAddMemsetNode(
            long graph, long after, long deviceTarget, int value, int valueBytes, long count, long context) {
        long[] struct = NodeStructs.set(deviceTarget, value, valueBytes, count);
        long[] node = new long[1];
        check(
                "cuGraphAddMemsetNode",
                LibCuda.cuGraphAddMemsetNode(node, graph, listOf(after), countOf(after), struct, context));
        return node[0];
    }

    @Override
    public long cuGraphInstantiate(long graph) {
        long[] result = new long[1];
        // No flags. The earlier function has the addresses of a node and of a log, and the log's size.
        Object[] arguments = instantiateFunction.getName().equals(INSTANTIATE_WITH_FLAGS)
                ? new Object[] {result, graph, 0L}
                : new Object[] {result, graph, 0L, 0L, 0L};
        check("cuGraphInstantiate", instantiateFunction.invokeInt(arguments));
        return result[0];
    }

    @Override
    public void cuGraphDestroy(long graph) {
        check("cuGraphDestroy", LibCuda.cuGraphDestroy(graph));
    }

    @Override
    public void cuGraphLaunch(long executable, long stream) {
        check("cuGraphLaunch", LibCuda.cuGraphLaunch(executable, stream));
    }

    @Override
    public void cuGraphExecDestroy(long executable) {
        check("cuGraphExecDestroy", LibCuda.cuGraphExecDestroy(executable));
    }

    private static long @Nullable [] listOf(long node) {
        return node == 0 ? null : new long[] {node};
    }

    private static long countOf(long node) {
        return node == 0 ? 0 : 1;
    }

    private static long malloc(int bytes, String purpose) {
        long address = Native.malloc(bytes);
        if (address == 0) {
            throw new OutOfMemoryError("No native memory for " + purpose);
        }
        return address;
    }

    private static byte[] terminated(String text) {
        return (text + "\0").getBytes(StandardCharsets.UTF_8);
    }

    private static void check(String function, int status) {
        if (status != 0) {
            throw new CudaException(function, status, describe(status));
        }
    }

    private static String describe(int status) {
        long[] name = new long[1];
        long[] meaning = new long[1];
        if (LibCuda.cuGetErrorName(status, name) != 0 || LibCuda.cuGetErrorString(status, meaning) != 0) {
            return "CUDA's error " + status;
        }
        return new Pointer(name[0]).getString(0, UTF_8) + " (" + new Pointer(meaning[0]).getString(0, UTF_8) + ")";
    }
}
