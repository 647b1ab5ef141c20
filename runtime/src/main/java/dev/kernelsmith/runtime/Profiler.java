package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.profile.Totals;
import dev.kernelsmith.runtime.profile.TraceFile;
import dev.kernelsmith.runtime.session.Capture;
import dev.kernelsmith.runtime.session.Session;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Times the commands that any thread gives a {@link Gpu} between {@link Gpu#profile()} and {@link #close()}.
 *
 * <pre>{@code
 * try (Profiler profiler = gpu.profile()) {
 *     blas.saxpy(Grid.of(n), 2f, x, y);
 *     System.out.println(profiler);
 *     profiler.writeTrace(Path.of("trace.json"));
 * }
 * }</pre>
 *
 * <p>Until it is closed, each method first waits for the commands so far. That leaves their faults to be thrown as
 * they would have been.
 */
public final class Profiler implements AutoCloseable {
    private static final int MAX_TRACED_COMMANDS = 100_000;

    private final Session session;
    private final String device;
    private final long origin = System.nanoTime();
    private final Consumer<Trace> listener = this::add;
    private final Totals totals = new Totals();
    private final List<Trace> commands = new ArrayList<>();
    private long dropped;
    private volatile boolean closed;

    /** The launches of one kernel. */
    public static final class KernelTime {
        private final Totals.Row row;

        private KernelTime(Totals.Row row) {
            this.row = row;
        }

        /** {@return the kernel's name, such as {@code Blas.saxpy}} */
        public String kernel() {
            return row.name();
        }

        /** {@return the number of launches} Each window of a streamed launch counts as one. */
        public long launches() {
            return row.count();
        }

        /** {@return the time for which they ran, together} */
        public Duration time() {
            return Duration.ofNanos(row.nanos());
        }

        /** {@return whether the time is from the device's timestamps} If not, it is the host's, with its overheads. */
        public boolean timedByDevice() {
            return row.timedByDevice();
        }

        /**
         * {@return the number of launches of each variant, by its file's name, such as {@code BlasGpu.saxpy.x4.ptx}} It is
         * empty on the JVM devices, which run the kernel's bytecode.
         */
        public Map<String, Long> variants() {
            Map<String, Long> byName = new LinkedHashMap<>();
            row.variants().forEach((variant, launches) -> byName.put(variant.resource(), launches));
            return Collections.unmodifiableMap(byName);
        }

        /** {@return the number of launches whose bounds the host has proved}, so that they ran with fewer checks or none */
        public long provedLaunches() {
            return row.count(Variant::isProved);
        }

        /** {@return the number of launches that {@linkplain GpuInfo#emulatedFeatures emulated} a feature} */
        public long emulatedLaunches() {
            return row.count(Variant::isEmulated);
        }

        @Override
        public String toString() {
            return kernel() + ": " + launches() + " launches in " + time();
        }
    }

    Profiler(Session session, String device) {
        this.session = session;
        this.device = device;
        session.tracer().add(listener);
    }

    /** {@return the kernels that ran, longest first} */
    public List<KernelTime> kernels() {
        return settled(() -> totals.kernels().stream().map(KernelTime::new).toList());
    }

    /** {@return the bytes that went from the host to the device} */
    public long bytesUploaded() {
        return settled(() -> totals.bytes(Trace.Kind.UPLOAD));
    }

    /** {@return the bytes that came from the device to the host} */
    public long bytesDownloaded() {
        return settled(() -> totals.bytes(Trace.Kind.DOWNLOAD));
    }

    /**
     * {@return the bytes that were copied on the device, before and after launches, for slices that could not be used in
     * place}
     */
    public long bytesCopiedForSlices() {
        return settled(() -> totals.bytes(Trace.Kind.SLICE_COPY));
    }

    /**
     * Writes a JSON trace for Perfetto or {@code chrome://tracing}, which follows each of the first 100,000 commands
     * through its recording, submit, execution and readback.
     *
     * @throws IOException if the file cannot be written. One that exists is replaced.
     */
    public void writeTrace(Path file) throws IOException {
        Objects.requireNonNull(file, "file is null");
        List<Trace> kept = settled(() -> List.copyOf(commands));
        try (Writer out = Files.newBufferedWriter(file)) {
            TraceFile.write(out, device, origin, kept, dropped());
        }
    }

    /** Waits for the commands so far, and ignores later ones. The results stay. A second call does nothing. */
    @Override
    public void close() {
        Capture.refuseWait();
        session.tracer().remove(listener);
        closed = settled(() -> true);
    }

    /** {@return a table of each kernel's time and of the bytes moved} */
    @Override
    public String toString() {
        return settled(() -> device + System.lineSeparator() + totals);
    }

    private <T> T settled(Supplier<T> result) {
        if (!closed) {
            session.settle();
        }
        synchronized (commands) {
            return result.get();
        }
    }

    private long dropped() {
        synchronized (commands) {
            return dropped;
        }
    }

    private void add(Trace command) {
        synchronized (commands) {
            totals.add(command);
            if (commands.size() < MAX_TRACED_COMMANDS) {
                commands.add(command);
            } else {
                dropped++;
            }
        }
    }
}
