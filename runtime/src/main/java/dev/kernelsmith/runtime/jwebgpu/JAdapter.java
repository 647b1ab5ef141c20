package dev.kernelsmith.runtime.jwebgpu;

import com.github.xpenatan.webgpu.WGPUAdapter;
import com.github.xpenatan.webgpu.WGPUAdapterInfo;
import com.github.xpenatan.webgpu.WGPUCallbackMode;
import com.github.xpenatan.webgpu.WGPUDevice;
import com.github.xpenatan.webgpu.WGPUDeviceDescriptor;
import com.github.xpenatan.webgpu.WGPUErrorType;
import com.github.xpenatan.webgpu.WGPUFeatureName;
import com.github.xpenatan.webgpu.WGPULimits;
import com.github.xpenatan.webgpu.WGPURequestDeviceCallback;
import com.github.xpenatan.webgpu.WGPURequestDeviceStatus;
import com.github.xpenatan.webgpu.WGPUUncapturedErrorCallback;
import com.github.xpenatan.webgpu.WGPUVectorFeatureName;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import dev.kernelsmith.runtime.webgpu.api.Binding;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import dev.kernelsmith.runtime.webgpu.api.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** A WGPUAdapter. */
final class JAdapter implements Adapter {
    private final WGPUAdapter handle;
    private final WGPULimits limits = new WGPULimits();
    private final Capabilities capabilities;

    /** Called on the {@link Owner}'s thread. */
    JAdapter(WGPUAdapter handle, Backend backend) {
        this.handle = handle;
        handle.getLimits(limits);
        try (Scratch scratch = new Scratch()) {
            WGPUAdapterInfo info = scratch.keep(new WGPUAdapterInfo());
            handle.getInfo(info);
            capabilities = new Capabilities(
                    info.getDevice().c_str(),
                    (info.getVendor().c_str() + " " + info.getDescription().c_str()).strip(),
                    backend,
                    Capabilities.hardwareOf(info.getAdapterType().getValue()),
                    Capabilities.FEATURE_CODES.keySet().stream()
                            .filter(name -> handle.hasFeature(feature(name)))
                            .collect(Collectors.toSet()),
                    // jWebGPU has timestamps, but not their period.
                    false,
                    0,
                    new Capabilities.Limits(
                            Math.min(size(limits.getMaxBufferSize()), size(limits.getMaxStorageBufferBindingSize())),
                            count(limits.getMaxStorageBuffersPerShaderStage()),
                            count(limits.getMinUniformBufferOffsetAlignment()),
                            count(limits.getMinStorageBufferOffsetAlignment()),
                            count(limits.getMaxComputeWorkgroupStorageSize()),
                            count(limits.getMaxComputeInvocationsPerWorkgroup()),
                            count(limits.getMaxComputeWorkgroupSizeX()),
                            count(limits.getMaxComputeWorkgroupSizeY()),
                            count(limits.getMaxComputeWorkgroupSizeZ()),
                            count(limits.getMaxComputeWorkgroupsPerDimension())),
                    backend == Backend.DX12);
        }
    }

    @Override
    public Binding binding() {
        return JWebGpuBinding.INSTANCE;
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public Device open() {
        return Owner.call(this::request);
    }

    private Device request() {
        Problems problems = new Problems();
        List<WGPUDevice> opened = new ArrayList<>();
        try (Scratch scratch = new Scratch()) {
            WGPUVectorFeatureName features = scratch.keep(new WGPUVectorFeatureName());
            capabilities.features().forEach(name -> features.push_back(feature(name)));
            WGPUDeviceDescriptor descriptor = scratch.keep(new WGPUDeviceDescriptor());
            descriptor.setRequiredFeatures(features);
            descriptor.setRequiredLimits(limits);
            WGPURequestDeviceCallback answer = new WGPURequestDeviceCallback() {
                @Override
                protected void onCallback(WGPURequestDeviceStatus status, WGPUDevice device, String message) {
                    if (status == WGPURequestDeviceStatus.Success) {
                        opened.add(device);
                    } else {
                        problems.add("Cannot open " + capabilities.name() + ": " + message);
                    }
                }
            };
            handle.requestDevice(
                    descriptor, WGPUCallbackMode.AllowProcessEvents, answer, new WGPUUncapturedErrorCallback() {
                        @Override
                        protected void onCallback(WGPUErrorType type, String message) {
                            problems.add(message);
                        }
                    });
        }
        problems.check();
        return new JDevice(opened.get(0), problems);
    }

    private static WGPUFeatureName feature(String name) {
        return WGPUFeatureName.CUSTOM.setValue(Objects.requireNonNull(Capabilities.FEATURE_CODES.get(name)));
    }

    /** Only the low 32 bits of a size arrive, and those of a large power of two are 0. */
    private static long size(int lowBits) {
        return lowBits == 0 ? 1L << Integer.SIZE : Integer.toUnsignedLong(lowBits);
    }

    private static int count(int unsigned) {
        return unsigned < 0 ? Integer.MAX_VALUE : unsigned;
    }
}
