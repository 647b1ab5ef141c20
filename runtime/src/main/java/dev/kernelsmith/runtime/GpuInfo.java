package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.driver.DeviceInfo;
import java.util.Set;

/** What a {@link Gpu}'s device is and can do. */
public final class GpuInfo {
    private final GpuOptions.Device device;
    private final DeviceInfo info;

    GpuInfo(GpuOptions.Device device, DeviceInfo info) {
        this.device = device;
        this.info = info;
    }

    /** {@return the kind of device} */
    public GpuOptions.Device device() {
        return device;
    }

    /** {@return the adapter's name} */
    public String name() {
        return info.name();
    }

    /** {@return the API that runs kernels, such as {@code Vulkan} or {@code JVM}} */
    public String backend() {
        return info.backend();
    }

    /** {@return those of {@code f64}, {@code i64} and {@code subgroups} that kernels can use} */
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

    @Override
    public String toString() {
        return name() + " (" + backend() + ")";
    }
}
