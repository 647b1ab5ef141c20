package dev.kernelsmith.runtime.webgpu.api;

/** A WebGPU query set of timestamps. */
public interface Timestamps {
    double nanosPerTick();

    void release();
}
