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
public record Device(GpuOptions.Device kind, Mode mode) {
    private static final String PROPERTY = "conformance.devices";
    private static final Map<Device, Gpu> SHARED = new ConcurrentHashMap<>();

    /** What steers a WebGPU device to other variants of a kernel. */
    public enum Mode {
        AS_IT_IS,
        WITHOUT_SUBGROUPS,
        AS_FOR_MEDIUM_GRIDS,
        AS_FOR_LARGE_GRIDS,
        WITH_SMALL_BUFFERS
    }

    /** The devices that the property {@code conformance.devices} lists, or else all that need no GPU. */
    public static List<Device> selected() {
        return Arrays.stream(
                        System.getProperty(PROPERTY, "software,jvm,checked").split(","))
                .map(Device::named)
                .toList();
    }

    /** The selected devices, and each WebGPU one again as if it had no subgroups. */
    public static List<Device> withAndWithoutSubgroups() {
        return Stream.concat(selected().stream(), webGpu().stream().map(device -> device.in(Mode.WITHOUT_SUBGROUPS)))
                .toList();
    }

    /** The selected devices that run WGSL. */
    public static List<Device> webGpu() {
        return selected().stream().filter(Device::isWebGpu).toList();
    }

    private static Device named(String name) {
        return Stream.of(
                        GpuOptions.Device.GPU,
                        GpuOptions.Device.SOFTWARE,
                        GpuOptions.Device.JVM,
                        GpuOptions.Device.CHECKED)
                .filter(kind -> kind.name().equalsIgnoreCase(name.strip()))
                .map(kind -> new Device(kind, Mode.AS_IT_IS))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        PROPERTY + " lists '" + name + "', but the devices are gpu, software, jvm and checked"));
    }

    public Device in(Mode other) {
        return new Device(kind, other);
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
        return switch (mode) {
            case AS_IT_IS -> options;
            case WITHOUT_SUBGROUPS -> options.withoutFeatures("subgroups");
            case AS_FOR_LARGE_GRIDS -> options.withVariantsFor(Long.MAX_VALUE);
            case AS_FOR_MEDIUM_GRIDS -> options.withVariantsFor(1 << 17);
            case WITH_SMALL_BUFFERS -> options.withMaxBufferBytes(4096);
        };
    }

    public boolean isWebGpu() {
        return kind == GpuOptions.Device.GPU || kind == GpuOptions.Device.SOFTWARE;
    }

    @Override
    public String toString() {
        return (kind + (mode == Mode.AS_IT_IS ? "" : " " + mode))
                .toLowerCase(Locale.ROOT)
                .replace('_', ' ');
    }
}
