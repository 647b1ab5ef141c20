package dev.kernelsmith.runtime.webgpu.api;

import java.util.List;

/** A WebGPU compute pipeline with its layout. */
public interface ComputePipeline {
    /** One storage binding of group 0. */
    record Slot(int binding, boolean writable) {}

    /**
     * WGSL whose entry point is {@code main}.
     *
     * @param pushConstantBytes 0 if it takes a uniform in group 1 instead
     */
    record Source(String wgsl, List<Slot> slots, int pushConstantBytes) {}

    /** Makes group 0 from one buffer, or part of one, for each slot. */
    BindGroup bind(List<Bindable> buffers);

    void release();
}
