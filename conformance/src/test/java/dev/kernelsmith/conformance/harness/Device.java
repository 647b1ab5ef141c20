package dev.kernelsmith.conformance.harness;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A place where the cases run. */
public record Device(GpuOptions.Device kind, boolean hidesSubgroups) {
    private static final String PROPERTY = "conformance.devices";
    private static final Map<Device, Gpu> SHARED = new ConcurrentHashMap<>();

    /** The devices that the property {@code conformance.devices} lists, or else all that need no GPU. */
    public static List<Device> selected() {
        return Arrays.stream(
                        System.getProperty(PROPERTY, "software,jvm,checked").split(","))
                .map(Device::named)
                .toList();
    }

    /** The selected devices, and each WebGPU one again as if it had no subgroups. */
    public static List<Device> withAndWithoutSubgroups() {
        return Stream.concat(selected().stream(), webGpu().stream().map(device -> new Device(device.kind, true)))
                .toList();
    }

    /** The selected devices that run WGSL. */
    public static List<Device> webGpu() {
        return selected().stream().filter(Device::isWebGpu).toList();
    }

    private static Device named(String name) {
        return Arrays.stream(GpuOptions.Device.values())
                .filter(kind -> kind.name().equalsIgnoreCase(name.strip()))
                .map(kind -> new Device(kind, false))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        PROPERTY + " lists '" + name + "', but the devices are gpu, software, jvm and checked"));
    }

    /** One {@code Gpu} for all cases, so that each also shows that those before it left the device usable. */
    public Gpu gpu() {
        return SHARED.computeIfAbsent(this, Device::open);
    }

    /** A {@code Gpu} of the caller's own. */
    public Gpu open() {
        return Gpu.open(options());
    }

    public GpuOptions options() {
        GpuOptions options = GpuOptions.defaults().withDevice(kind).withTimeout(Duration.ofMinutes(2));
        return hidesSubgroups ? options.withoutFeatures("subgroups") : options;
    }

    public boolean isWebGpu() {
        return kind == GpuOptions.Device.GPU || kind == GpuOptions.Device.SOFTWARE;
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + (hidesSubgroups ? " without subgroups" : "");
    }
}
