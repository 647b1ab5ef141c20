package dev.kernelsmith.runtime.cuda;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.format.PtxParameters;
import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.cuda.api.CudaBinding;
import dev.kernelsmith.runtime.cuda.memory.CudaArray;
import dev.kernelsmith.runtime.cuda.memory.CudaBuffers;
import dev.kernelsmith.runtime.cuda.stream.CudaContext;
import dev.kernelsmith.runtime.cuda.stream.StreamQueue;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.DeviceGraph;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.DeviceRange;
import dev.kernelsmith.runtime.driver.Download;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.driver.Fence;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.driver.UnboundArray;
import dev.kernelsmith.runtime.launch.Primitives;
import dev.kernelsmith.runtime.queue.QueueFence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs kernels on one CUDA device, in a stream of its own. It is given only kernels that have PTX. */
final class CudaDriver implements Driver {
    private static final long DISCRETE_SPARE_BYTES = 1L << 30;
    private static final long INTEGRATED_SPARE_BYTES = 256L << 20;

    /** A container can have the driver without its compiler, which only an attempt shows. */
    private static final String PROBE = """
            .version 7.0
            .target sm_75
            .address_size 64
            .visible .entry kernel_probe(.param .align 8 .b8 block[16])
            {
                ret;
            }
            """;

    private final CudaBinding binding;
    private final DeviceInfo info;
    private final CudaContext context;
    private final CudaBuffers buffers;
    private final StreamQueue queue;
    private final CudaKernels kernels;

    /** Takes over the acquired binding, unless this throws. */
    CudaDriver(CudaBinding binding, Cuda cuda, Card card, DriverOptions options) {
        this.binding = binding;
        info = card.describe(options.hiddenFeatures());
        context = new CudaContext(cuda, card.handle());
        CudaBuffers made = null;
        try {
            context.run(current -> current.cuModuleUnload(current.cuModuleLoadDataEx(PROBE)));
            made = new CudaBuffers(context, card.integrated() ? INTEGRATED_SPARE_BYTES : DISCRETE_SPARE_BYTES);
            kernels = new CudaKernels(made, card, options);
        } catch (RuntimeException | Error e) {
            if (made != null) {
                made.close();
            }
            context.close();
            throw e;
        }
        buffers = made;
        queue = buffers.queue();
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public DeviceBuffer allocate(Class<?> arrayType, int length) {
        CudaArray array = take(ElementType.ofArray(arrayType), length);
        if (length > 0) {
            buffers.clear(array, kernels.trace());
        }
        return array;
    }

    @Override
    public DeviceBuffer allocateUncleared(Class<?> arrayType, int length) {
        return take(ElementType.ofArray(arrayType), length);
    }

    @Override
    public DeviceBuffer upload(Object array) {
        HostSpan source = HostSpan.of(array);
        if (source.length() == 0) {
            return allocate(array.getClass(), 0);
        }
        CudaArray target = take(source.type(), source.length());
        try {
            buffers.write(target, 0, source, kernels.trace());
        } catch (RuntimeException | Error e) {
            release(target);
            throw e;
        }
        return target;
    }

    @Override
    public DeviceBuffer lend(Object array, Access access) {
        HostSpan span = HostSpan.of(array);
        return switch (access) {
            case NONE -> new UnboundArray(span.length());
            case FILL -> take(span.type(), span.length());
            case READ, WRITE, READ_WRITE -> upload(array);
        };
    }

    @Override
    public void write(DeviceBuffer buffer, int offset, HostSpan source) {
        buffers.beginCommand();
        buffers.write((CudaArray) buffer, offset, source, kernels.trace());
    }

    @Override
    public Download download(DeviceBuffer buffer, int offset, int length) {
        return buffers.download((CudaArray) buffer, offset, length, kernels.trace());
    }

    @Override
    public void copy(DeviceBuffer source, int sourceOffset, DeviceBuffer target, int targetOffset, int length) {
        buffers.beginCommand();
        buffers.copy((CudaArray) source, sourceOffset, (CudaArray) target, targetOffset, length, kernels.trace());
    }

    @Override
    public void fill(DeviceBuffer buffer, int offset, int length, Object value) {
        buffers.beginCommand();
        buffers.fill((CudaArray) buffer, offset, length, Primitives.bits(value), kernels.trace());
    }

    @Override
    public void release(DeviceBuffer buffer) {
        if (buffer instanceof CudaArray array) {
            buffers.release(array);
        }
    }

    @Override
    public DeviceKernel prepare(KernelDescriptor kernel) {
        buffers.beginCommand();
        return new CudaKernel(this, kernels, kernel);
    }

    /** The end may lie anywhere, since no store leaves the elements and a load stays in their last 16 bytes. */
    @Override
    public boolean canBind(KernelDescriptor kernel, DeviceRange range, boolean written) {
        return ((CudaArray) range.whole()).address(range.start()) % PtxParameters.BUFFER_ALIGNMENT == 0;
    }

    @Override
    public boolean bindsReadBesideWritten() {
        return true;
    }

    @Override
    public boolean canJoin(DeviceCommand command) {
        return GraphNode.of(command).isPresent();
    }

    @Override
    public DeviceGraph join(List<DeviceCommand> commands) {
        return new CudaGraph(
                this,
                kernels,
                commands.stream()
                        .map(command -> GraphNode.of(command).orElseThrow())
                        .toList());
    }

    @Override
    public void trace(@Nullable Trace trace) {
        kernels.trace(trace);
    }

    @Override
    public Fence fence() {
        return new QueueFence(queue, queue.fence(), kernels.fenced());
    }

    @Override
    public void close() {
        try {
            buffers.close();
            context.close();
        } finally {
            binding.release();
        }
    }

    private CudaArray take(ElementType type, int length) {
        buffers.beginCommand();
        return buffers.take(type, length);
    }
}
