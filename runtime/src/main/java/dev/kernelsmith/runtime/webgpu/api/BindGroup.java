package dev.kernelsmith.runtime.webgpu.api;

/** A WebGPU bind group. It keeps its buffers' memory. */
public interface BindGroup {
    void release();
}
