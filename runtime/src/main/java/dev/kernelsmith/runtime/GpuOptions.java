package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.DriverOptions;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The settings with which a {@link Gpu} opens. Immutable: each method returns a changed copy. */
public final class GpuOptions {
    /** A kind of device. */
    public enum Device {
        /** A real GPU, through WebGPU. */
        GPU,
        /** A WebGPU adapter that runs on the CPU, such as lavapipe. */
        SOFTWARE,
        /** The kernel's own bytecode, on all cores. */
        JVM,
        /** The JVM device with a race detector. */
        CHECKED
    }

    private static final int MIN_PRINT_BUFFER_BYTES = 16;
    private static final int MAX_PRINT_BUFFER_BYTES = 64 << 20;
    private static final GpuOptions DEFAULTS = new GpuOptions(null, 1 << 20, Set.of(), Deadline.NEVER);

    private final @Nullable Device device;
    private final int printBufferBytes;
    private final Set<String> hiddenFeatures;
    private final long timeoutNanos;

    private GpuOptions(@Nullable Device device, int printBufferBytes, Set<String> hiddenFeatures, long timeoutNanos) {
        this.device = device;
        this.printBufferBytes = printBufferBytes;
        this.hiddenFeatures = hiddenFeatures;
        this.timeoutNanos = timeoutNanos;
    }

    /** {@return the settings of {@link Gpu#open()}} */
    public static GpuOptions defaults() {
        return DEFAULTS;
    }

    /** {@return options that take this kind of device or throw} */
    public GpuOptions withDevice(Device device) {
        return new GpuOptions(
                Objects.requireNonNull(device, "device is null"), printBufferBytes, hiddenFeatures, timeoutNanos);
    }

    /** {@return options with this much room for what one launch prints} From 16 bytes to 64 MiB; 1 MiB by default. */
    public GpuOptions withPrintBufferBytes(int bytes) {
        if (bytes < MIN_PRINT_BUFFER_BYTES || bytes > MAX_PRINT_BUFFER_BYTES) {
            throw new IllegalArgumentException("The print buffer must have " + MIN_PRINT_BUFFER_BYTES + " to "
                    + MAX_PRINT_BUFFER_BYTES + " bytes, not " + bytes);
        }
        return new GpuOptions(device, bytes, hiddenFeatures, timeoutNanos);
    }

    /**
     * {@return options under which the device does without these features, as a lesser one would} The system property
     * {@code kernelsmith.hideFeatures} hides a comma-separated list of more.
     *
     * @param features some of {@code f64}, {@code i64} and {@code subgroups}
     */
    public GpuOptions withoutFeatures(String... features) {
        Set<String> hidden = new HashSet<>(hiddenFeatures);
        for (String feature : features) {
            if (!DeviceInfo.ALL_FEATURES.contains(Objects.requireNonNull(feature, "a feature is null"))) {
                throw new IllegalArgumentException("There is no feature '" + feature + "' to hide; the features are "
                        + new TreeSet<>(DeviceInfo.ALL_FEATURES));
            }
            hidden.add(feature);
        }
        return new GpuOptions(device, printBufferBytes, Set.copyOf(hidden), timeoutNanos);
    }

    /** {@return options under which a call that has waited this long throws} By default there is no limit. */
    public GpuOptions withTimeout(Duration timeout) {
        return new GpuOptions(device, printBufferBytes, hiddenFeatures, Deadline.nanosOf(timeout));
    }

    Optional<Device> device() {
        return Optional.ofNullable(device);
    }

    long timeoutNanos() {
        return timeoutNanos;
    }

    DriverOptions forDriver() {
        return new DriverOptions(printBufferBytes, hiddenFeatures);
    }
}
