package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.discovery.DeviceKind;
import dev.kernelsmith.runtime.driver.AvailableDevice;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a {@link Gpu}'s device is and can do. */
public final class GpuInfo {
    private final GpuOptions.Device device;
    private final DeviceInfo info;
    private final @Nullable AvailableDevice adapter;

    GpuInfo(DeviceKind kind, DeviceInfo info, @Nullable AvailableDevice adapter) {
        device = GpuOptions.Device.valueOf(kind.name());
        this.info = info;
        this.adapter = adapter;
    }

    static GpuInfo of(AvailableDevice adapter) {
        return new GpuInfo(DeviceKind.of(adapter), adapter.info(), adapter);
    }

    /** {@return the kind of device} */
    public GpuOptions.Device device() {
        return device;
    }

    /** {@return the adapter's name} */
    public String name() {
        return info.name();
    }

    /** {@return the API that runs kernels, such as {@code CUDA}, {@code Vulkan} or {@code JVM}} */
    public String backend() {
        return info.backend();
    }

    /** {@return the name and version of the vendor's driver} It is empty where there is none. */
    public String driver() {
        return adapter == null ? "" : adapter.vendorDriver();
    }

    /**
     * {@return the library that is called: {@code wgpu-native} or {@code jwebgpu}, and for CUDA {@code libcuda} or {@code
     * nvcuda}} It is empty on the JVM.
     */
    public String binding() {
        return adapter == null ? "" : adapter.binding();
    }

    /**
     * {@return the UUID that tells this GPU from others of its model} For NVIDIA's it is the one that {@code nvidia-smi
     * -L} prints. It is known on CUDA, and on Vulkan through wgpu-native.
     */
    public Optional<UUID> uuid() {
        return adapter == null ? Optional.empty() : adapter.uuid();
    }

    /**
     * {@return those of {@code f64}, {@code i64}, {@code subgroups}, {@code atomics64} and {@code forward-progress} that
     * kernels can use} The last means that a workgroup may wait for one that has already started.
     */
    public Set<String> features() {
        return info.features();
    }

    /** {@return the size of the largest buffer or array} */
    public long maxBufferBytes() {
        return info.maxBufferBytes();
    }

    /** {@return the most shared memory that a workgroup can have} */
    public int maxWorkgroupMemoryBytes() {
        return info.maxWorkgroupMemoryBytes();
    }

    /** {@return the most invocations that a workgroup can have} */
    public int maxWorkgroupInvocations() {
        return info.maxWorkgroupInvocations();
    }

    /**
     * {@return the most arrays that a kernel can read or write} Its tables count too, and it has one less if
     * it can fault, and one less if it prints.
     */
    public int maxArrays() {
        return info.maxStorageBindings();
    }

    @Nullable
    AvailableDevice adapter() {
        return adapter;
    }

    @Override
    public String toString() {
        return info.label();
    }
}
