package dev.kernelsmith.runtime.discovery;

import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.checked.CheckedDriver;
import dev.kernelsmith.runtime.driver.AvailableDevice;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.Workaround;
import dev.kernelsmith.runtime.jvm.JvmDriver;
import dev.kernelsmith.runtime.mixed.MixedDriver;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Chooses the device that a {@code Gpu} opens. */
public final class Devices {
    private static final System.Logger LOG = System.getLogger("dev.kernelsmith");

    private static final String DEVICE_PROPERTY = "kernelsmith.device";
    private static final String HIDE_PROPERTY = "kernelsmith.hideFeatures";
    private static final String EMULATION_PROPERTY = "kernelsmith.emulation";
    private static final String WORKAROUNDS_PROPERTY = "kernelsmith.workarounds";
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    /** An open device, which has an adapter unless it runs on the JVM. */
    public record Opened(
            DeviceKind kind, Driver driver, @Nullable AvailableDevice adapter) {}

    private Devices() {}

    public static Opened open(DeviceRequest request, DriverOptions given) {
        DriverOptions options = withoutFeaturesByProperty(emulatesByProperty() ? given : given.withoutEmulation())
                .with(workaroundsByProperty());
        Optional<DeviceKind> wanted = Optional.ofNullable(request.kind())
                .or(() -> wantedByProperty().filter(kind -> kind.hasBackend() || request.backend() == null));
        if (wanted.isPresent()) {
            return open(wanted.get(), request, options);
        }
        AdapterChoice choice = new AdapterChoice(request);
        if (choice.isAskedFor()) {
            return open(choice, null, options);
        }
        try {
            return open(DeviceKind.GPU, request, options);
        } catch (GpuException e) {
            if (!WARNED.getAndSet(true)) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "Kernels will run on the CPU, through the JVM device. " + e.getMessage() + " Set -D"
                                + DEVICE_PROPERTY + "=jvm to choose the JVM device without this warning.");
            }
            return open(DeviceKind.JVM, request, options);
        }
    }

    private static Opened open(DeviceKind device, DeviceRequest request, DriverOptions options) {
        return switch (device) {
            case JVM -> new Opened(device, JvmDriver.open(options), null);
            case CHECKED -> new Opened(device, CheckedDriver.open(options), null);
            case NO_OP ->
                new Opened(device, JvmDriver.open("No-op device", options, (kernel, cores) -> launch -> {}), null);
            case GPU, SOFTWARE -> open(new AdapterChoice(request), device, options);
        };
    }

    private static Opened open(AdapterChoice choice, @Nullable DeviceKind kind, DriverOptions options) {
        while (true) {
            AvailableDevice adapter = choice.choose(kind);
            try {
                Driver driver = adapter.open(options);
                if (adapter.backend() == Backend.CUDA) {
                    driver = new MixedDriver(driver, KernelFormat.PTX, () -> openGuest(choice, adapter, options));
                }
                return new Opened(DeviceKind.of(adapter), driver, adapter);
            } catch (GpuException e) {
                if (!choice.passOver(adapter, e)) {
                    throw e;
                }
            }
        }
    }

    /** The device for the kernels that have no PTX. It is never another card, which may be somebody else's. */
    private static Driver openGuest(AdapterChoice choice, AvailableDevice card, DriverOptions options) {
        try {
            Optional<AvailableDevice> same = choice.onVulkan(card);
            if (same.isPresent()) {
                return same.get().open(options);
            }
        } catch (GpuException e) {
            LOG.log(
                    System.Logger.Level.INFO,
                    card.info().name() + " cannot be reached through Vulkan. " + e.getMessage());
        }
        return JvmDriver.open(options);
    }

    private static Optional<DeviceKind> wantedByProperty() {
        String name = System.getProperty(DEVICE_PROPERTY, "").strip();
        if (name.isEmpty()) {
            return Optional.empty();
        }
        for (DeviceKind device : DeviceKind.values()) {
            if (device.name().replace('_', '-').equalsIgnoreCase(name)) {
                return Optional.of(device);
            }
        }
        throw new GpuException("The system property " + DEVICE_PROPERTY
                + " must be gpu, software, jvm, checked or no-op, not '" + name + "'");
    }

    private static boolean emulatesByProperty() {
        String value = System.getProperty(EMULATION_PROPERTY, "true").strip();
        if (!value.equals("true") && !value.equals("false")) {
            throw new GpuException(
                    "The system property " + EMULATION_PROPERTY + " is '" + value + "', but takes true or false");
        }
        return value.equals("true");
    }

    private static Map<Workaround, Boolean> workaroundsByProperty() {
        try {
            return Workaround.parse(System.getProperty(WORKAROUNDS_PROPERTY, ""));
        } catch (IllegalArgumentException e) {
            throw new GpuException("The system property " + WORKAROUNDS_PROPERTY + " is wrong. " + e.getMessage(), e);
        }
    }

    private static DriverOptions withoutFeaturesByProperty(DriverOptions options) {
        try {
            return options.without(
                    Arrays.stream(System.getProperty(HIDE_PROPERTY, "").split(",", -1))
                            .map(String::strip)
                            .filter(name -> !name.isEmpty())
                            .toArray(String[]::new));
        } catch (IllegalArgumentException e) {
            throw new GpuException("The system property " + HIDE_PROPERTY + " is wrong. " + e.getMessage(), e);
        }
    }
}
