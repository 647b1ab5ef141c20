package dev.kernelsmith.runtime.wgpu;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import java.util.List;

/** A WGPUComputePipeline with the layout of its group 0. */
record WgpuPipeline(long handle, Layouts layouts, long groupLayout, List<Slot> slots) implements ComputePipeline {
    private static final int SOURCE_WGSL = 2;
    private static final int PIPELINE_LAYOUT_EXTRAS = 0x30003;

    static WgpuPipeline create(long device, Errors errors, Layouts layouts, Source source) {
        long groupLayout = layouts.storage(source.slots());
        long module = 0;
        long layout = 0;
        try (Structs structs = new Structs()) {
            long wgsl =
                    structs.struct().chain(SOURCE_WGSL).string(source.wgsl()).address();
            module = errors.checked(
                    Wgpu.wgpuDeviceCreateShaderModule(
                            device, structs.struct().header(wgsl).address()),
                    Wgpu::wgpuShaderModuleRelease);
            layout = errors.checked(
                    Wgpu.wgpuDeviceCreatePipelineLayout(
                            device, describeLayout(structs, layouts, groupLayout, source.pushConstantBytes())),
                    Wgpu::wgpuPipelineLayoutRelease);
            long descriptor = structs.struct()
                    .header(0)
                    .u64(layout)
                    .u64(0) // the compute stage
                    .u64(module)
                    .string("main")
                    .zeros(2)
                    .address();
            long pipeline = errors.checked(
                    Wgpu.wgpuDeviceCreateComputePipeline(device, descriptor), Wgpu::wgpuComputePipelineRelease);
            return new WgpuPipeline(pipeline, layouts, groupLayout, source.slots());
        } catch (GpuException e) {
            Wgpu.wgpuBindGroupLayoutRelease(groupLayout);
            throw e;
        } finally {
            if (layout != 0) {
                Wgpu.wgpuPipelineLayoutRelease(layout);
            }
            if (module != 0) {
                Wgpu.wgpuShaderModuleRelease(module);
            }
        }
    }

    @Override
    public BindGroup bind(List<Bindable> buffers) {
        return layouts.bindStorage(groupLayout, slots, buffers);
    }

    @Override
    public void release() {
        Wgpu.wgpuComputePipelineRelease(handle);
        Wgpu.wgpuBindGroupLayoutRelease(groupLayout);
    }

    private static long describeLayout(Structs structs, Layouts layouts, long groupLayout, int pushConstantBytes) {
        Structs.Struct groups = structs.struct().u64(groupLayout);
        if (pushConstantBytes == 0) {
            return structs.struct()
                    .header(0)
                    .u64(2)
                    .u64(groups.u64(layouts.uniform()).address())
                    .address();
        }
        long range = structs.struct()
                .u64(Layouts.COMPUTE_STAGE)
                .u32(0)
                .u32(pushConstantBytes)
                .address();
        long extras =
                structs.struct().chain(PIPELINE_LAYOUT_EXTRAS).u64(1).u64(range).address();
        return structs.struct().header(extras).u64(1).u64(groups.address()).address();
    }
}
