package dev.kernelsmith.benchmarks.peers;

import static dev.kernelsmith.benchmarks.peers.CudaDriver.check;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.List;

/** CUDA C on the first NVIDIA device. It belongs to the thread that opened it. */
public final class CudaSession implements Session {
    private static final int BLOCK = 256;
    private static final int BLOCK_SIDE = 16;

    private final int device;
    private final List<Runnable> readbacks = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();

    /** Where launchers launch: the default stream, except while a graph is captured. */
    private long stream;

    public CudaSession() {
        CudaDriver.load();
        int[] first = new int[1];
        check(CudaDriver.cuDeviceGet(first, 0));
        device = first[0];
        // The context is slow to create, so it stays until the process ends.
        long[] context = new long[1];
        check(CudaDriver.cuDevicePrimaryCtxRetain(context, device));
        check(CudaDriver.cuCtxSetCurrent(context[0]));
    }

    /** Uploads an array of primitives, or of records as structs. */
    public CudaBuffer input(Object array) {
        CudaBuffer buffer = new CudaBuffer(array);
        releases.add(buffer::free);
        return buffer;
    }

    /** Uploads an array that the kernel writes. */
    public CudaBuffer output(Object array) {
        CudaBuffer buffer = input(array);
        readbacks.add(buffer::download);
        readbacks.add(() -> buffer.copyHostArrayTo(array));
        return buffer;
    }

    /** Uploads an array that the timed code itself downloads. */
    public CudaBuffer downloadedOutput(Object array) {
        CudaBuffer buffer = input(array);
        readbacks.add(() -> buffer.copyHostArrayTo(array));
        return buffer;
    }

    /** Compiles these sources side by side, so that their launchers need not wait for nvcc. */
    public void compileAhead(List<String> sources) {
        Nvcc.compileAhead(sources, architecture());
    }

    /** Compiles the function {@code kernel} in {@code source}, to cover {@code count} items in blocks of 256. */
    public Runnable launcher(String source, int count, Object... arguments) {
        return gridLauncher(source, List.of(Grids.groups(count, BLOCK), 1, 1), List.of(BLOCK, 1, 1), arguments);
    }

    /** Compiles the function {@code kernel} in {@code source}, to cover a square in blocks of 16x16. */
    public Runnable squareLauncher(String source, int side, Object... arguments) {
        int blocks = Grids.groups(side, BLOCK_SIDE);
        return gridLauncher(source, List.of(blocks, blocks, 1), List.of(BLOCK_SIDE, BLOCK_SIDE, 1), arguments);
    }

    /** Compiles the function {@code kernel} in {@code source}, for so many blocks and threads along the three axes. */
    public Runnable gridLauncher(String source, List<Integer> blocks, List<Integer> threads, Object... arguments) {
        long function = function(source);
        long packed = pack(arguments);
        return () -> check(CudaDriver.cuLaunchKernel(
                function,
                blocks.get(0),
                blocks.get(1),
                blocks.get(2),
                threads.get(0),
                threads.get(1),
                threads.get(2),
                0,
                stream,
                packed,
                0));
    }

    /** Captures calls of this session's launchers in one of CUDA's graphs, and returns what launches that. */
    public Runnable graph(Runnable launches) {
        long[] own = new long[1];
        check(CudaDriver.cuStreamCreate(own, 0));
        onClose(() -> check(CudaDriver.cuStreamDestroy_v2(own[0])));
        check(CudaDriver.cuStreamBeginCapture_v2(own[0], CudaDriver.CAPTURE_MODE_THREAD_LOCAL));
        stream = own[0];
        try {
            launches.run();
        } finally {
            stream = 0;
        }
        long[] graph = new long[1];
        check(CudaDriver.cuStreamEndCapture(own[0], graph));
        long[] executable = new long[1];
        check(CudaDriver.cuGraphInstantiateWithFlags(executable, graph[0], 0));
        check(CudaDriver.cuGraphDestroy(graph[0]));
        // It must go before the modules of its kernels.
        releases.add(0, () -> check(CudaDriver.cuGraphExecDestroy(executable[0])));
        return () -> check(CudaDriver.cuGraphLaunch(executable[0], own[0]));
    }

    private long function(String source) {
        long[] module = new long[1];
        check(CudaDriver.cuModuleLoadData(module, Nvcc.compileKernel(source, architecture())));
        releases.add(() -> check(CudaDriver.cuModuleUnload(module[0])));
        long[] function = new long[1];
        check(CudaDriver.cuModuleGetFunction(function, module[0], "kernel"));
        return function[0];
    }

    String architecture() {
        return "sm_" + attribute(CudaDriver.COMPUTE_CAPABILITY_MAJOR) + attribute(CudaDriver.COMPUTE_CAPABILITY_MINOR);
    }

    /** Returns the address of device memory that lasts as long as the session. */
    long scratch(long bytes) {
        long[] address = new long[1];
        check(CudaDriver.cuMemAlloc_v2(address, bytes));
        onClose(() -> check(CudaDriver.cuMemFree_v2(address[0])));
        return address[0];
    }

    void onClose(Runnable release) {
        releases.add(release);
    }

    private int attribute(int attribute) {
        int[] value = new int[1];
        check(CudaDriver.cuDeviceGetAttribute(value, attribute, device));
        return value[0];
    }

    /** Returns the address of an array with a pointer to each argument. */
    private long pack(Object[] arguments) {
        Memory pointers = new Memory((long) arguments.length * Long.BYTES);
        releases.add(pointers::close);
        for (int i = 0; i < arguments.length; i++) {
            Memory value =
                    CArrays.copyOfValue(arguments[i] instanceof CudaBuffer buffer ? buffer.address() : arguments[i]);
            releases.add(value::close);
            pointers.setPointer((long) i * Long.BYTES, value);
        }
        return Pointer.nativeValue(pointers);
    }

    @Override
    public String device() {
        byte[] name = new byte[256];
        check(CudaDriver.cuDeviceGetName(name, name.length, device));
        return Native.toString(name) + " (nvcc " + Nvcc.version() + ")";
    }

    @Override
    public void finish() {
        check(CudaDriver.cuCtxSynchronize());
    }

    @Override
    public void readOutputs() {
        readbacks.forEach(Runnable::run);
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}
