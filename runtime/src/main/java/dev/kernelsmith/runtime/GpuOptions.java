package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.discovery.DeviceKind;
import dev.kernelsmith.runtime.discovery.DeviceRequest;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.session.Deadline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings with which a {@link Gpu} opens. Immutable: each method returns a changed copy. */
public final class GpuOptions {
    /** A kind of device. */
    public enum Device {
        /** A real GPU, through CUDA or WebGPU. */
        GPU,
        /** A WebGPU adapter that runs on the CPU, such as lavapipe. */
        SOFTWARE,
        /** The kernel's own bytecode, on all cores. */
        JVM,
        /** The JVM device with a race detector. */
        CHECKED,
        /** Checks and records launches without running them, for tests of host code. Its buffers work. */
        NO_OP;

        DeviceKind kind() {
            return DeviceKind.valueOf(name());
        }
    }

    private static final int MIN_PRINT_BUFFER_BYTES = 16;
    private static final int MAX_PRINT_BUFFER_BYTES = 64 << 20;
    private static final GpuOptions DEFAULTS = new GpuOptions(new Settings());

    /** Never changed after the constructor. */
    private final Settings settings;

    private static final class Settings {
        DeviceRequest request = DeviceRequest.ANY;

        int printBufferBytes = 1 << 20;
        Set<String> hiddenFeatures = Set.of();
        boolean emulates = true;
        long timeoutNanos = Deadline.NEVER;
        long timeSliceNanos = Duration.ofMillis(100).toNanos();
        boolean alwaysSlices;
        long maxBufferBytes = Long.MAX_VALUE;
        long assumedInvocations;

        @Nullable
        Path tuningCache;

        Settings copy() {
            Settings copy = new Settings();
            copy.request = request;
            copy.printBufferBytes = printBufferBytes;
            copy.hiddenFeatures = hiddenFeatures;
            copy.emulates = emulates;
            copy.timeoutNanos = timeoutNanos;
            copy.timeSliceNanos = timeSliceNanos;
            copy.alwaysSlices = alwaysSlices;
            copy.maxBufferBytes = maxBufferBytes;
            copy.assumedInvocations = assumedInvocations;
            copy.tuningCache = tuningCache;
            return copy;
        }
    }

    private GpuOptions(Settings settings) {
        this.settings = settings;
    }

    /** {@return the settings of {@link Gpu#open()}} */
    public static GpuOptions defaults() {
        return DEFAULTS;
    }

    /** {@return options that take the best device of this kind or throw} This replaces a choice of adapter. */
    public GpuOptions withDevice(Device device) {
        Objects.requireNonNull(device, "device is null");
        return with(changed -> changed.request = changed.request.withKind(device.kind()));
    }

    /**
     * {@return options that take exactly this device} This replaces a choice of kind or back end. Without it, the system
     * property {@code kernelsmith.adapter} can give part of an adapter's name, or its index.
     *
     * @param adapter one of {@link Gpu#adapters()}, or the {@link Gpu#info()} of a device
     */
    public GpuOptions withAdapter(GpuInfo adapter) {
        Objects.requireNonNull(adapter, "adapter is null");
        return with(
                changed -> changed.request = new DeviceRequest(adapter.device().kind(), adapter.adapter(), null));
    }

    /**
     * {@return options that take an adapter of this back end or throw} This replaces a choice of adapter or of a JVM
     * device, and wins over the system properties that make one.
     *
     * @param backend {@code CUDA}, {@code Vulkan}, {@code Metal}, {@code DX12} or {@code GL}, in any case
     */
    public GpuOptions withBackend(String backend) {
        Backend named = Backend.named(Objects.requireNonNull(backend, "backend is null"))
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no back end '" + backend + "'; the back ends are " + List.of(Backend.values())));
        return with(changed -> changed.request = changed.request.withBackend(named));
    }

    /** {@return options with this much room for what one launch prints} From 16 bytes to 64 MiB; 1 MiB by default. */
    public GpuOptions withPrintBufferBytes(int bytes) {
        if (bytes < MIN_PRINT_BUFFER_BYTES || bytes > MAX_PRINT_BUFFER_BYTES) {
            throw new IllegalArgumentException("The print buffer must have " + MIN_PRINT_BUFFER_BYTES + " to "
                    + MAX_PRINT_BUFFER_BYTES + " bytes, not " + bytes);
        }
        return with(changed -> changed.printBufferBytes = bytes);
    }

    /**
     * {@return options under which the device does without these features, as a lesser one would} The system property
     * {@code kernelsmith.hideFeatures} hides a comma-separated list of more.
     *
     * @param features some of {@code f64}, {@code i64}, {@code subgroups}, {@code atomics64} and {@code
     *     forward-progress}
     */
    public GpuOptions withoutFeatures(String... features) {
        Set<String> hidden = forDriver().without(features).hiddenFeatures();
        return with(changed -> changed.hiddenFeatures = hidden);
    }

    /**
     * {@return options under which a kernel throws if the device lacks a feature that it needs} By default a WebGPU
     * device {@linkplain GpuInfo#emulatedFeatures emulates} what it can, which is slower. The system property {@code
     * kernelsmith.emulation=false} does the same as this.
     */
    public GpuOptions withoutEmulation() {
        return with(changed -> changed.emulates = false);
    }

    /** {@return options under which no buffer is larger than this, as on a lesser device} */
    public GpuOptions withMaxBufferBytes(long bytes) {
        if (bytes <= 0) {
            throw new IllegalArgumentException("The largest buffer must have at least 1 byte, not " + bytes);
        }
        return with(changed -> changed.maxBufferBytes = bytes);
    }

    /** {@return options under which a call that has waited this long throws} By default there is no limit. */
    public GpuOptions withTimeout(Duration timeout) {
        long nanos = Deadline.nanosOf(timeout);
        return with(changed -> changed.timeoutNanos = nanos);
    }

    /**
     * {@return options under which the GPU is given work in pieces estimated to take this long at most} Between them it
     * can draw the desktop. The default is 100 ms, far below the two seconds after which Windows resets a GPU. On
     * CUDA the default is no limit, unless the card has such a watchdog.
     */
    public GpuOptions withTimeSlice(Duration slice) {
        if (Objects.requireNonNull(slice, "slice is null").isNegative() || slice.isZero()) {
            throw new IllegalArgumentException("A time slice must be positive: " + slice);
        }
        return with(changed -> {
            changed.timeSliceNanos = TimeUnit.NANOSECONDS.convert(slice);
            changed.alwaysSlices = true;
        });
    }

    /**
     * {@return options under which a GPU or software adapter times a kernel's variants and takes the fastest} The first launch of
     * each size of grid waits for the trials, which run on copies of what it writes.
     *
     * @param cache a folder that keeps the results for later runs. Devices and processes may share it.
     */
    public GpuOptions withAutotuning(Path cache) {
        Objects.requireNonNull(cache, "cache is null");
        return with(changed -> changed.tuningCache = cache);
    }

    /**
     * {@return options under which every grid gets the code that a grid of this size gets} It is slower, but lets a small
     * test run what a large launch will.
     */
    public GpuOptions withVariantsFor(long invocations) {
        if (invocations <= 0) {
            throw new IllegalArgumentException("The number of invocations must be positive, not " + invocations);
        }
        return with(changed -> changed.assumedInvocations = invocations);
    }

    DeviceRequest request() {
        return settings.request;
    }

    long timeoutNanos() {
        return settings.timeoutNanos;
    }

    long maxBufferBytes() {
        return settings.maxBufferBytes;
    }

    DriverOptions forDriver() {
        return new DriverOptions(
                settings.printBufferBytes,
                settings.hiddenFeatures,
                settings.emulates,
                settings.timeSliceNanos,
                settings.alwaysSlices,
                settings.assumedInvocations,
                settings.tuningCache,
                Map.of());
    }

    private GpuOptions with(Consumer<Settings> change) {
        Settings changed = settings.copy();
        change.accept(changed);
        return new GpuOptions(changed);
    }
}
