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

/**
 * A place where the cases run.
 *
 * @param isBare whether its features are hidden in every mode, so that longs, doubles and subgroups are emulated
 */
public record Device(Kind kind, Mode mode, boolean isBare) {
    private static final String PROPERTY = "conformance.devices";
    private static final String BARE = "-bare";
    private static final Map<Device, Gpu> SHARED = new ConcurrentHashMap<>();

    /** What the property {@code conformance.devices} can list. */
    public enum Kind {
        /** The GPU that a user would get, on any back end. */
        GPU,
        CUDA,
        /** A real GPU through Vulkan. */
        VULKAN,
        /** The CUDA driver on an interpreter of PTX. */
        STAND_IN,
        SOFTWARE,
        JVM,
        CHECKED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** What steers a device to other variants of a kernel. */
    public enum Mode {
        AS_IT_IS,
        WITHOUT_SUBGROUPS,
        AS_FOR_MEDIUM_GRIDS,
        AS_FOR_LARGE_GRIDS,
        WITH_SMALL_BUFFERS
    }

    public static Device of(Kind kind) {
        return new Device(kind, Mode.AS_IT_IS, false);
    }

    /** The devices that the property {@code conformance.devices} lists, or else lavapipe and those on the JVM. */
    public static List<Device> selected() {
        return Arrays.stream(
                        System.getProperty(PROPERTY, "software,jvm,checked").split(","))
                .map(Device::named)
                .toList();
    }

    /** The selected devices, and each that runs translated code again as if it had no subgroups. */
    public static List<Device> withAndWithoutSubgroups() {
        return Stream.concat(
                        selected().stream(), translated().stream().map(device -> device.in(Mode.WITHOUT_SUBGROUPS)))
                .toList();
    }

    /** The selected devices that run WGSL or PTX. */
    public static List<Device> translated() {
        return selected().stream().filter(Device::runsTranslatedCode).toList();
    }

    /** The selected devices, and those that run WGSL again without their features. */
    public static List<Device> selectedAndEmulating() {
        return Stream.concat(selected().stream(), emulating().stream())
                .distinct()
                .toList();
    }

    /** The selected devices that run WGSL, as if they had no features. */
    public static List<Device> emulating() {
        return translated().stream()
                .filter(device -> device.extension().equals(".wgsl"))
                .map(Device::bare)
                .distinct()
                .toList();
    }

    private static Device named(String name) {
        if (name.strip().endsWith(BARE)) return named(name.replace(BARE, "")).bare();
        return Stream.of(Kind.values())
                .filter(kind -> kind.toString().equalsIgnoreCase(name.strip()))
                .map(Device::of)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        PROPERTY + " lists '" + name + "', but the devices are " + List.of(Kind.values())));
    }

    public Device in(Mode other) {
        return new Device(kind, other, isBare);
    }

    public Device bare() {
        return new Device(kind, mode, true);
    }

    /** One {@code Gpu} for all cases, so that each also shows that those before it left the device usable. */
    public Gpu gpu() {
        return SHARED.computeIfAbsent(this, Device::open);
    }

    /** Has the next case open new ones, after an error that has ended these. */
    static void forgetShared(Kind kind) {
        SHARED.keySet().removeIf(device -> device.kind == kind);
    }

    /** A {@code Gpu} of the caller's own. */
    public Gpu open() {
        return Gpu.open(options());
    }

    public GpuOptions options() {
        GpuOptions patient = GpuOptions.defaults().withTimeout(Duration.ofMinutes(2));
        GpuOptions defaults = isBare ? patient.withoutFeatures("f64", "i64", "subgroups") : patient;
        GpuOptions options = switch (kind) {
            case CUDA, VULKAN -> defaults.withDevice(GpuOptions.Device.GPU).withBackend(kind.toString());
            case STAND_IN -> defaults.withAdapter(StandInWatch.adapter());
            default -> defaults.withDevice(GpuOptions.Device.valueOf(kind.name()));
        };
        return switch (mode) {
            case AS_IT_IS -> options;
            case WITHOUT_SUBGROUPS -> options.withoutFeatures("subgroups");
            case AS_FOR_LARGE_GRIDS -> options.withVariantsFor(Long.MAX_VALUE);
            case AS_FOR_MEDIUM_GRIDS -> options.withVariantsFor(1 << 17);
            case WITH_SMALL_BUFFERS -> options.withMaxBufferBytes(4096);
        };
    }

    /** Whether it runs WGSL or PTX, and not the kernel's bytecode. */
    public boolean runsTranslatedCode() {
        return kind != Kind.JVM && kind != Kind.CHECKED;
    }

    public boolean isHardware() {
        return kind == Kind.GPU || kind == Kind.CUDA || kind == Kind.VULKAN;
    }

    /** The extension of the files that it runs, if it runs translated code. */
    public String extension() {
        boolean isCuda = kind == Kind.GPU
                ? of(kind).gpu().info().backend().equals("CUDA")
                : kind == Kind.CUDA || kind == Kind.STAND_IN;
        return isCuda ? ".ptx" : ".wgsl";
    }

    @Override
    public String toString() {
        return kind
                + (isBare ? BARE : "")
                + (mode == Mode.AS_IT_IS
                        ? ""
                        : " " + mode.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
}
