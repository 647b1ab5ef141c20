package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.format.Feature;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.Backend;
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
import dev.kernelsmith.runtime.driver.Workaround;
import dev.kernelsmith.runtime.launch.Primitives;
import dev.kernelsmith.runtime.queue.QueueFence;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import dev.kernelsmith.runtime.webgpu.api.Workarounds;
import dev.kernelsmith.runtime.webgpu.shader.Switches;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs kernels on one WebGPU adapter. */
final class WebGpuDriver implements Driver {
    /** Offsets in bytes must fit the words of a launch. */
    private static final long MAX_BUFFER_BYTES = Integer.MAX_VALUE;

    /** wgpu offers all 31 of Metal's buffers, but the launch words take one, and its own list of their sizes another. */
    private static final int METAL_STORAGE_BINDINGS = 29;

    private final DeviceInfo info;
    private final Resources resources;
    private final CommandQueue queue;
    private final Transfers transfers;
    private final Kernels kernels;
    private final ByteMoves moves;

    WebGpuDriver(Adapter adapter, DriverOptions options, Policy policy) {
        info = describe(adapter.capabilities(), options.hiddenFeatures(), options.emulates());
        Set<Workaround> workarounds = Workarounds.of(adapter.capabilities(), options.workarounds());
        resources = new Resources(adapter.open(), adapter.capabilities(), policy, workarounds);
        queue = resources.queue();
        transfers = new Transfers(resources);
        Switches switches = new Switches(workarounds);
        kernels = new Kernels(this, resources, options, switches);
        moves = new ByteMoves(kernels);
        try {
            if (!options.workarounds().containsKey(Workaround.CHECK_LOOPS)
                    && LoopLimit.exists(adapter, this, kernels)) {
                switches.checkLoops();
            }
        } catch (GpuException e) {
            resources.close();
            throw e;
        }
    }

    /** What a driver for an adapter can do. */
    static DeviceInfo describe(Capabilities adapter, Set<String> hiddenFeatures, boolean emulates) {
        Capabilities.Limits limits = adapter.limits();
        Set<String> features = new HashSet<>(adapter.features());
        features.removeAll(hiddenFeatures);
        Set<String> emulated = new HashSet<>();
        for (Feature feature : Feature.values()) {
            if (emulates && feature.canBeEmulated() && !features.contains(feature.toString())) {
                emulated.add(feature.toString());
            }
        }
        return new DeviceInfo(
                adapter.name(),
                adapter.backend().toString(),
                features,
                emulated,
                Math.min(MAX_BUFFER_BYTES, limits.bufferBytes()) & -Allocations.GRANULE,
                adapter.backend() == Backend.METAL
                        ? Math.min(limits.storageBindings(), METAL_STORAGE_BINDINGS)
                        : limits.storageBindings(),
                limits.workgroupMemoryBytes(),
                limits.workgroupInvocations(),
                limits.workgroupSizeX(),
                limits.workgroupSizeY(),
                limits.workgroupSizeZ());
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public DeviceBuffer allocate(Class<?> arrayType, int length) {
        GpuArray array = take(ElementType.ofArray(arrayType), length);
        if (length > 0 && array.allocation().reused()) {
            give(moves.clear(array, 0, length));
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
        GpuArray target = take(source.type(), source.length());
        try {
            transfers.upload(target, 0, source);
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
        queue.checkWorking();
        GpuArray target = (GpuArray) buffer;
        if (target.isWholeWords(offset, source.length())) {
            transfers.upload(target, offset, source);
        } else {
            viaTemporary(target, offset, source.length(), temporary -> transfers.upload(temporary, 0, source));
        }
    }

    @Override
    public Download download(DeviceBuffer buffer, int offset, int length) {
        queue.checkWorking();
        return transfers.download((GpuArray) buffer, offset, length);
    }

    @Override
    public void copy(DeviceBuffer from, int sourceOffset, DeviceBuffer to, int targetOffset, int length) {
        queue.checkWorking();
        GpuArray source = (GpuArray) from;
        GpuArray target = (GpuArray) to;
        if (source == target) {
            viaTemporary(target, targetOffset, length, temporary -> copy(source, sourceOffset, temporary, 0, length));
        } else {
            give(planCopy(source, sourceOffset, target, targetOffset, length));
        }
    }

    @Override
    public void fill(DeviceBuffer buffer, int offset, int length, Object value) {
        queue.checkWorking();
        give(planFill((GpuArray) buffer, offset, length, value));
    }

    @Override
    public void release(DeviceBuffer buffer) {
        if (buffer instanceof GpuArray array) {
            resources.allocations().give(array.allocation());
        }
    }

    @Override
    public DeviceKernel prepare(KernelDescriptor kernel) {
        return kernels.prepare(kernel);
    }

    /** A store with a bad index may land anywhere in its binding, so a written range must fill that but for padding. */
    @Override
    public boolean canBind(KernelDescriptor kernel, DeviceRange range, boolean written) {
        GpuArray array = (GpuArray) range.whole();
        int alignment =
                Math.max(Allocations.GRANULE, resources.capabilities().limits().storageAlignment());
        return array.bytes(range.start()) % alignment == 0
                && (!written || array.paddedBytes(range.start(), range.length()) % Allocations.GRANULE == 0);
    }

    /** A write needs staging memory, and a copy within one buffer a temporary one. */
    @Override
    public boolean canJoin(DeviceCommand command) {
        return command instanceof DeviceCommand.Copy copy
                ? !copy.source().equals(copy.target())
                : !(command instanceof DeviceCommand.Write);
    }

    @Override
    public DeviceGraph join(List<DeviceCommand> commands) {
        queue.checkWorking();
        List<CommandPlan> plans = commands.stream().map(this::plan).toList();
        return faults -> {
            queue.checkWorking();
            queue.add(new PlanSequence(plans, faults));
        };
    }

    @Override
    public void trace(@Nullable Trace trace) {
        queue.trace(trace);
    }

    @Override
    public Fence fence() {
        transfers.fenced();
        return new QueueFence(queue, queue.fence(), kernels.fenced());
    }

    @Override
    public void close() {
        resources.close();
    }

    private GpuArray take(ElementType type, int length) {
        queue.checkWorking();
        return new GpuArray(type, length, resources.allocations().take((long) length * type.bytes()));
    }

    private void give(CommandPlan plan) {
        queue.add(plan.start(kernels.faults()));
    }

    private CommandPlan plan(DeviceCommand command) {
        if (command instanceof DeviceCommand.Run run) {
            return ((WebGpuKernel) run.kernel()).plan(run.launch());
        } else if (command instanceof DeviceCommand.Fill fill) {
            return planFill((GpuArray) fill.target(), fill.offset(), fill.length(), fill.value());
        }
        DeviceCommand.Copy copy = (DeviceCommand.Copy) command;
        return planCopy(
                (GpuArray) copy.source(),
                copy.sourceOffset(),
                (GpuArray) copy.target(),
                copy.targetOffset(),
                copy.length());
    }

    private CommandPlan planFill(GpuArray target, int offset, int length, Object value) {
        long bits = Primitives.bits(value);
        return bits == 0 && target.isWholeWords(offset, length)
                ? moves.clear(target, offset, length)
                : moves.fill(target, offset, length, bits);
    }

    /** The buffers differ. */
    private CommandPlan planCopy(GpuArray source, int sourceOffset, GpuArray target, int targetOffset, int length) {
        if (!source.isWholeWords(sourceOffset, length)
                || !target.isWholeWords(targetOffset, length)
                || (moves.isWide(source, sourceOffset, length) && moves.isWide(target, targetOffset, length))) {
            return moves.copy(source, sourceOffset, target, targetOffset, length);
        }
        long bytes = (source.bytes(length) + Integer.BYTES - 1) & -Integer.BYTES;
        return CommandPlan.of(encoder -> encoder.copy(
                source.buffer(), source.bytes(sourceOffset), target.buffer(), target.bytes(targetOffset), bytes));
    }

    private void viaTemporary(GpuArray target, int offset, int length, Consumer<GpuArray> filler) {
        GpuArray temporary = take(target.type(), length);
        try {
            filler.accept(temporary);
            copy(temporary, 0, target, offset, length);
        } finally {
            release(temporary);
        }
    }
}
