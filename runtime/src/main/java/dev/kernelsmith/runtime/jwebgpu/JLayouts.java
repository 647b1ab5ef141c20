package dev.kernelsmith.runtime.jwebgpu;

import com.github.xpenatan.webgpu.WGPUBindGroup;
import com.github.xpenatan.webgpu.WGPUBindGroupDescriptor;
import com.github.xpenatan.webgpu.WGPUBindGroupEntry;
import com.github.xpenatan.webgpu.WGPUBindGroupLayout;
import com.github.xpenatan.webgpu.WGPUBindGroupLayoutDescriptor;
import com.github.xpenatan.webgpu.WGPUBindGroupLayoutEntry;
import com.github.xpenatan.webgpu.WGPUBufferBindingType;
import com.github.xpenatan.webgpu.WGPUDevice;
import com.github.xpenatan.webgpu.WGPUShaderStage;
import com.github.xpenatan.webgpu.WGPUVectorBindGroupEntry;
import com.github.xpenatan.webgpu.WGPUVectorBindGroupLayoutEntry;
import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one device's bind group layouts and bind groups. Used on the {@link Owner}'s thread. */
final class JLayouts {
    private final WGPUDevice device;
    private final Problems problems;
    private @Nullable WGPUBindGroupLayout uniform;

    record Group(WGPUBindGroup handle, Problems problems) implements BindGroup {
        @Override
        public void release() {
            Owner.post(problems, this::releaseNow);
        }

        private void releaseNow() {
            handle.release();
            handle.dispose();
        }
    }

    private record Entry(int binding, JBuffer buffer, int offset, long bytes) {}

    JLayouts(WGPUDevice device, Problems problems) {
        this.device = device;
        this.problems = problems;
    }

    static void release(WGPUBindGroupLayout layout) {
        layout.release();
        layout.dispose();
    }

    /** A new layout, which the caller releases. */
    WGPUBindGroupLayout storage(List<ComputePipeline.Slot> slots) {
        return layout(
                slots, slot -> slot.writable() ? WGPUBufferBindingType.Storage : WGPUBufferBindingType.ReadOnlyStorage);
    }

    /** The one layout of a uniform at a dynamic offset. */
    WGPUBindGroupLayout uniform() {
        if (uniform == null) {
            uniform = layout(List.of(new ComputePipeline.Slot(0, false)), slot -> WGPUBufferBindingType.Uniform);
        }
        return uniform;
    }

    Group bindStorage(WGPUBindGroupLayout layout, List<ComputePipeline.Slot> slots, List<Bindable> buffers) {
        return group(
                layout,
                IntStream.range(0, slots.size())
                        .mapToObj(i -> entry(slots.get(i).binding(), buffers.get(i)))
                        .toList());
    }

    Group bindUniform(JBuffer buffer, int windowBytes) {
        return group(uniform(), List.of(new Entry(0, buffer, 0, windowBytes)));
    }

    void release() {
        if (uniform != null) {
            release(uniform);
        }
    }

    private static Entry entry(int binding, Bindable bound) {
        JBuffer buffer = (JBuffer) Bindable.bufferOf(bound);
        return bound instanceof Bindable.Part part
                ? new Entry(binding, buffer, Math.toIntExact(part.offset()), Math.toIntExact(part.bytes()))
                : new Entry(binding, buffer, 0, buffer.bytes());
    }

    private WGPUBindGroupLayout layout(
            List<ComputePipeline.Slot> slots, Function<ComputePipeline.Slot, WGPUBufferBindingType> types) {
        try (Scratch scratch = new Scratch()) {
            WGPUVectorBindGroupLayoutEntry entries = scratch.keep(new WGPUVectorBindGroupLayoutEntry());
            for (ComputePipeline.Slot slot : slots) {
                WGPUBufferBindingType type = types.apply(slot);
                WGPUBindGroupLayoutEntry entry = scratch.keep(new WGPUBindGroupLayoutEntry());
                entry.setBinding(slot.binding());
                entry.setVisibility(WGPUShaderStage.Compute);
                entry.getBuffer().setType(type);
                entry.getBuffer().setHasDynamicOffset(type == WGPUBufferBindingType.Uniform ? 1 : 0);
                entries.push_back(entry);
            }
            WGPUBindGroupLayoutDescriptor descriptor = scratch.keep(new WGPUBindGroupLayoutDescriptor());
            descriptor.setEntries(entries);
            WGPUBindGroupLayout layout = new WGPUBindGroupLayout();
            device.createBindGroupLayout(descriptor, layout);
            problems.check(() -> release(layout));
            return layout;
        }
    }

    private Group group(WGPUBindGroupLayout layout, List<Entry> bound) {
        try (Scratch scratch = new Scratch()) {
            WGPUVectorBindGroupEntry entries = scratch.keep(new WGPUVectorBindGroupEntry());
            for (Entry each : bound) {
                WGPUBindGroupEntry entry = scratch.keep(new WGPUBindGroupEntry());
                entry.setBinding(each.binding());
                entry.setBuffer(each.buffer().handle());
                entry.setOffset(each.offset());
                entry.setSize(each.bytes());
                entries.push_back(entry);
            }
            WGPUBindGroupDescriptor descriptor = scratch.keep(new WGPUBindGroupDescriptor());
            descriptor.setLayout(layout);
            descriptor.setEntries(entries);
            Group group = new Group(new WGPUBindGroup(), problems);
            device.createBindGroup(descriptor, group.handle());
            problems.check(group::releaseNow);
            return group;
        }
    }
}
