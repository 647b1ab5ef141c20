package dev.kernelsmith.runtime.cuda.stream;

import dev.kernelsmith.runtime.cuda.api.Cuda;
import java.util.function.Consumer;

/** The stream of one {@code Gpu}, which counts the operations that it is given. Guarded by the lock of its queue. */
public final class CudaStream implements MemoryMoves {
    private final CudaContext context;
    private final long handle;
    private long operations;

    CudaStream(CudaContext context) {
        this.context = context;
        handle = context.own(cuda -> cuda.cuStreamCreate(Cuda.STREAM_NON_BLOCKING), Cuda::cuStreamDestroy);
    }

    public void upload(long deviceTarget, long hostSource, long bytes) {
        give(cuda -> cuda.cuMemcpyHtoDAsync(deviceTarget, hostSource, bytes, handle));
    }

    public void download(long hostTarget, long deviceSource, long bytes) {
        give(cuda -> cuda.cuMemcpyDtoHAsync(hostTarget, deviceSource, bytes, handle));
    }

    @Override
    public void copy(long target, long source, long bytes) {
        give(cuda -> cuda.cuMemcpyDtoDAsync(target, source, bytes, handle));
    }

    @Override
    public void set(long target, int valueBytes, int value, long count) {
        give(cuda -> {
            switch (valueBytes) {
                case Byte.BYTES -> cuda.cuMemsetD8Async(target, (byte) value, count, handle);
                case Short.BYTES -> cuda.cuMemsetD16Async(target, (short) value, count, handle);
                default -> cuda.cuMemsetD32Async(target, value, count, handle);
            }
        });
    }

    public void launch(long function, int x, int y, int z, int threads, int sharedBytes, long kernelParams) {
        operations++;
        context.runByHandle(cuda -> cuda.cuLaunchKernel(function, x, y, z, threads, sharedBytes, handle, kernelParams));
    }

    /** Each node counts as an operation, as it would by itself. */
    public void launch(NodeChain.Executable graph) {
        operations += graph.nodes();
        context.run(cuda -> cuda.cuGraphLaunch(graph.handle(), handle));
    }

    void record(long event) {
        operations++;
        context.runByHandle(cuda -> cuda.cuEventRecord(event, handle));
    }

    long operations() {
        return operations;
    }

    /** Waits for whatever still runs on a device that has failed. */
    void settle() {
        context.release(cuda -> cuda.cuStreamSynchronize(handle));
    }

    private void give(Consumer<Cuda> operation) {
        operations++;
        context.run(operation);
    }
}
