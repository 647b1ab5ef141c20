package dev.kernelsmith.runtime.wgpu;

import org.jspecify.annotations.Nullable;

/** The functions of webgpu.h and wgpu.h that are used. Every handle, pointer and size is a {@code long}. */
final class Wgpu {
    private Wgpu() {}

    static native long wgpuCreateInstance(long descriptor);

    static native long wgpuInstanceEnumerateAdapters(long instance, long options, long adapters);

    static native int wgpuAdapterGetInfo(long adapter, long info);

    static native void wgpuAdapterInfoFreeMembers(Abi.AdapterInfo info);

    static native int wgpuAdapterGetLimits(long adapter, long limits);

    static native int wgpuAdapterHasFeature(long adapter, int feature);

    static native long wgpuAdapterRequestDevice(long adapter, long descriptor, Abi.CallbackInfo callback);

    static native int wgpuDeviceHasFeature(long device, int feature);

    static native long wgpuDeviceGetQueue(long device);

    /** The header declares a wider result than the library gives. */
    static native byte wgpuDevicePoll(long device, int wait, long submissionIndex);

    static native void wgpuDeviceRelease(long device);

    static native long wgpuDeviceCreateBuffer(long device, long descriptor);

    static native long wgpuBufferMapAsync(long buffer, long mode, long offset, long size, Abi.CallbackInfo callback);

    static native long wgpuBufferGetMappedRange(long buffer, long offset, long size);

    static native long wgpuBufferGetConstMappedRange(long buffer, long offset, long size);

    static native void wgpuBufferUnmap(long buffer);

    static native void wgpuBufferRelease(long buffer);

    static native long wgpuDeviceCreateShaderModule(long device, long descriptor);

    static native void wgpuShaderModuleRelease(long module);

    static native long wgpuDeviceCreateBindGroupLayout(long device, long descriptor);

    static native void wgpuBindGroupLayoutRelease(long layout);

    static native long wgpuDeviceCreatePipelineLayout(long device, long descriptor);

    static native void wgpuPipelineLayoutRelease(long layout);

    static native long wgpuDeviceCreateComputePipeline(long device, long descriptor);

    static native void wgpuComputePipelineRelease(long pipeline);

    static native long wgpuDeviceCreateBindGroup(long device, long descriptor);

    static native void wgpuBindGroupRelease(long group);

    static native long wgpuDeviceCreateQuerySet(long device, long descriptor);

    static native void wgpuQuerySetRelease(long querySet);

    static native long wgpuDeviceCreateCommandEncoder(long device, long descriptor);

    static native void wgpuCommandEncoderCopyBufferToBuffer(
            long encoder, long source, long sourceOffset, long target, long targetOffset, long size);

    static native void wgpuCommandEncoderClearBuffer(long encoder, long buffer, long offset, long size);

    static native void wgpuCommandEncoderResolveQuerySet(
            long encoder, long querySet, int first, int count, long target, long targetOffset);

    static native long wgpuCommandEncoderBeginComputePass(long encoder, long descriptor);

    static native long wgpuCommandEncoderFinish(long encoder, long descriptor);

    static native void wgpuCommandEncoderRelease(long encoder);

    static native void wgpuCommandBufferRelease(long commands);

    static native void wgpuComputePassEncoderSetPipeline(long pass, long pipeline);

    static native void wgpuComputePassEncoderSetBindGroup(
            long pass, int index, long group, long offsetCount, int @Nullable [] offsets);

    static native void wgpuComputePassEncoderSetPushConstants(long pass, int offset, int size, int[] data);

    static native void wgpuComputePassEncoderDispatchWorkgroups(long pass, int x, int y, int z);

    static native void wgpuComputePassEncoderDispatchWorkgroupsIndirect(long pass, long buffer, long offset);

    static native void wgpuComputePassEncoderEnd(long pass);

    static native void wgpuComputePassEncoderRelease(long pass);

    static native void wgpuQueueSubmit(long queue, long count, long[] commands);

    static native void wgpuQueueWriteBuffer(long queue, long buffer, long offset, int[] data, long size);

    static native long wgpuQueueOnSubmittedWorkDone(long queue, Abi.CallbackInfo callback);

    static native float wgpuQueueGetTimestampPeriod(long queue);

    static native void wgpuQueueRelease(long queue);
}
