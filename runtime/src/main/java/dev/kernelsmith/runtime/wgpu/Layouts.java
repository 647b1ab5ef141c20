package dev.kernelsmith.runtime.wgpu;

import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import java.util.List;

/** Makes one device's bind group layouts and bind groups. Automatic layouts would drop unused bindings. */
final class Layouts {
    static final long COMPUTE_STAGE = 4;

    private static final int UNIFORM = 2;
    private static final int STORAGE = 3;
    private static final int READ_ONLY_STORAGE = 4;

    private final long device;
    private final Errors errors;
    private long uniform;

    record Group(long handle) implements BindGroup {
        @Override
        public void release() {
            Wgpu.wgpuBindGroupRelease(handle);
        }
    }

    Layouts(long device, Errors errors) {
        this.device = device;
        this.errors = errors;
    }

    /** A new layout, which the caller releases. */
    long storage(List<ComputePipeline.Slot> slots) {
        try (Structs structs = new Structs()) {
            Structs.Struct entries = structs.struct();
            for (ComputePipeline.Slot slot : slots) {
                addLayoutEntry(entries, slot.binding(), slot.writable() ? STORAGE : READ_ONLY_STORAGE);
            }
            return layout(structs, slots.size(), entries);
        }
    }

    /** The one layout of a uniform at a dynamic offset. */
    long uniform() {
        if (uniform == 0) {
            try (Structs structs = new Structs()) {
                uniform = layout(structs, 1, addLayoutEntry(structs.struct(), 0, UNIFORM));
            }
        }
        return uniform;
    }

    Group bindStorage(long layout, List<ComputePipeline.Slot> slots, List<Bindable> buffers) {
        try (Structs structs = new Structs()) {
            Structs.Struct entries = structs.struct();
            for (int i = 0; i < slots.size(); i++) {
                int binding = slots.get(i).binding();
                WgpuBuffer buffer = (WgpuBuffer) Bindable.bufferOf(buffers.get(i));
                if (buffers.get(i) instanceof Bindable.Part part) {
                    addGroupEntry(entries, binding, buffer, part.offset(), part.bytes());
                } else {
                    addGroupEntry(entries, binding, buffer, 0, buffer.bytes());
                }
            }
            return group(structs, layout, slots.size(), entries);
        }
    }

    Group bindUniform(WgpuBuffer buffer, int windowBytes) {
        try (Structs structs = new Structs()) {
            return group(structs, uniform(), 1, addGroupEntry(structs.struct(), 0, buffer, 0, windowBytes));
        }
    }

    void release() {
        if (uniform != 0) {
            Wgpu.wgpuBindGroupLayoutRelease(uniform);
        }
    }

    private static Structs.Struct addLayoutEntry(Structs.Struct entries, int binding, int type) {
        return entries.u64(0)
                .u32(binding)
                .u64(COMPUTE_STAGE)
                .u64(0) // the buffer's layout
                .u32(type)
                .u32(type == UNIFORM ? 1 : 0)
                .u64(0)
                .zeros(8); // no sampler, texture or storage texture
    }

    private static Structs.Struct addGroupEntry(
            Structs.Struct entries, int binding, WgpuBuffer buffer, long offset, long bytes) {
        return entries.u64(0)
                .u32(binding)
                .u64(buffer.handle())
                .u64(offset)
                .u64(bytes)
                .zeros(2);
    }

    private long layout(Structs structs, int count, Structs.Struct entries) {
        long descriptor =
                structs.struct().header(0).u64(count).u64(entries.address()).address();
        return errors.checked(
                Wgpu.wgpuDeviceCreateBindGroupLayout(device, descriptor), Wgpu::wgpuBindGroupLayoutRelease);
    }

    private Group group(Structs structs, long layout, int count, Structs.Struct entries) {
        long descriptor = structs.struct()
                .header(0)
                .u64(layout)
                .u64(count)
                .u64(entries.address())
                .address();
        return new Group(
                errors.checked(Wgpu.wgpuDeviceCreateBindGroup(device, descriptor), Wgpu::wgpuBindGroupRelease));
    }
}
