package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.driver.AvailableDevice;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.HardwareKind;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import dev.kernelsmith.runtime.webgpu.api.Binding;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A WebGPU adapter, as a device that can be chosen and opened. */
public final class WebGpuDevice implements AvailableDevice {
    private final Adapter adapter;

    public WebGpuDevice(Adapter adapter) {
        this.adapter = adapter;
    }

    /** Those that a binding finds on one back end. */
    public static List<AvailableDevice> on(Binding binding, Backend backend) {
        return binding.adapters(backend).stream()
                .<AvailableDevice>map(WebGpuDevice::new)
                .toList();
    }

    public Adapter adapter() {
        return adapter;
    }

    @Override
    public HardwareKind hardware() {
        return adapter.capabilities().hardware();
    }

    @Override
    public Backend backend() {
        return adapter.capabilities().backend();
    }

    @Override
    public DeviceInfo info() {
        return WebGpuDriver.describe(adapter.capabilities(), Set.of(), true);
    }

    @Override
    public String vendorDriver() {
        return adapter.capabilities().driver();
    }

    @Override
    public String binding() {
        return adapter.binding().name();
    }

    @Override
    public Optional<UUID> uuid() {
        return adapter.uuid();
    }

    @Override
    public Driver open(DriverOptions options) {
        return new WebGpuDriver(adapter, options, Policy.of(adapter.capabilities(), options.timeSliceNanos()));
    }
}
