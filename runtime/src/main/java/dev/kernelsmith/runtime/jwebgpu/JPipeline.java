package dev.kernelsmith.runtime.jwebgpu;

import com.github.xpenatan.webgpu.WGPUBindGroupLayout;
import com.github.xpenatan.webgpu.WGPUComputePipeline;
import com.github.xpenatan.webgpu.WGPUComputePipelineDescriptor;
import com.github.xpenatan.webgpu.WGPUPipelineLayout;
import com.github.xpenatan.webgpu.WGPUPipelineLayoutDescriptor;
import com.github.xpenatan.webgpu.WGPUSType;
import com.github.xpenatan.webgpu.WGPUShaderModule;
import com.github.xpenatan.webgpu.WGPUShaderModuleDescriptor;
import com.github.xpenatan.webgpu.WGPUShaderSourceWGSL;
import com.github.xpenatan.webgpu.WGPUVectorBindGroupLayout;
import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import java.util.List;

/** A WGPUComputePipeline with the layout of its group 0. */
record JPipeline(
        WGPUComputePipeline handle, JDevice device, JLayouts layouts, WGPUBindGroupLayout groupLayout, List<Slot> slots)
        implements ComputePipeline {
    /** Called on the {@link Owner}'s thread. An invalid module or layout only makes the pipeline invalid too. */
    static JPipeline create(JDevice device, JLayouts layouts, Source source) {
        WGPUBindGroupLayout uniform = layouts.uniform();
        JPipeline made = new JPipeline(
                new WGPUComputePipeline(), device, layouts, layouts.storage(source.slots()), source.slots());
        try (Scratch scratch = new Scratch()) {
            WGPUShaderSourceWGSL wgsl = scratch.keep(new WGPUShaderSourceWGSL());
            wgsl.getChain().setSType(WGPUSType.ShaderSourceWGSL);
            wgsl.setCode(source.wgsl());
            WGPUShaderModuleDescriptor code = scratch.keep(new WGPUShaderModuleDescriptor());
            code.setNextInChain(wgsl.getChain());
            WGPUShaderModule module = scratch.keep(new WGPUShaderModule());
            device.handle().createShaderModule(code, module);

            WGPUVectorBindGroupLayout groups = scratch.keep(new WGPUVectorBindGroupLayout());
            groups.push_back(made.groupLayout);
            groups.push_back(uniform);
            WGPUPipelineLayoutDescriptor shape = scratch.keep(new WGPUPipelineLayoutDescriptor());
            shape.setBindGroupLayouts(groups);
            WGPUPipelineLayout layout = scratch.keep(new WGPUPipelineLayout());
            device.handle().createPipelineLayout(shape, layout);

            WGPUComputePipelineDescriptor descriptor = scratch.keep(new WGPUComputePipelineDescriptor());
            descriptor.setLayout(layout);
            descriptor.getCompute().setModule(module);
            descriptor.getCompute().setEntryPoint("main");
            device.handle().createComputePipeline(descriptor, made.handle);
            layout.release();
            module.release();
        }
        device.problems().check(made::releaseNow);
        return made;
    }

    @Override
    public BindGroup bind(List<Bindable> buffers) {
        return Owner.call(() -> layouts.bindStorage(groupLayout, slots, buffers));
    }

    @Override
    public void release() {
        Owner.post(device.problems(), this::releaseNow);
    }

    private void releaseNow() {
        handle.release();
        handle.dispose();
        JLayouts.release(groupLayout);
    }
}
