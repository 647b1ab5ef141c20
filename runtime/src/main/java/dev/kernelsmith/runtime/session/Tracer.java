package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.profile.Flight;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows one {@code Gpu}'s commands while a {@code Profiler} or the Flight Recorder wants them. */
public final class Tracer {
    private final Driver driver;
    private final Ledger ledger;
    private final List<Consumer<Trace>> profilers = new CopyOnWriteArrayList<>();

    /** A command's trace, with those who were listening when it was given. */
    public record Followed(Trace trace, List<Consumer<Trace>> listeners) {
        void report() {
            listeners.forEach(listener -> listener.accept(trace));
        }
    }

    Tracer(Driver driver, Ledger ledger) {
        this.driver = driver;
        this.ledger = ledger;
    }

    public void add(Consumer<Trace> profiler) {
        profilers.add(profiler);
    }

    public void remove(Consumer<Trace> profiler) {
        profilers.remove(profiler);
    }

    /** Whether the commands that are given now are followed. */
    boolean isFollowing() {
        return !profilers.isEmpty() || Flight.isRecording();
    }

    /** Gives the driver a command, which is reported when a fence after it is settled. The session has been entered. */
    public void run(DeviceCommand command) {
        if (isFollowing()) {
            run(command.kind(), command::name, command.bytes(), () -> command.giveTo(driver));
        } else {
            command.giveTo(driver);
        }
    }

    private void run(Trace.Kind kind, Supplier<String> name, long bytes, Runnable command) {
        Followed followed = follow(kind, name, bytes, command);
        if (followed != null) {
            ledger.add(new Effect.Report(followed), 0);
        }
    }

    /** The same for a command that makes a buffer from an array. */
    DeviceBuffer upload(HostSpan source, Supplier<DeviceBuffer> command) {
        if (source.length() == 0) {
            return command.get();
        }
        DeviceBuffer[] made = new DeviceBuffer[1];
        run(Trace.Kind.UPLOAD, source::toString, source.bytes(), () -> made[0] = command.get());
        return made[0];
    }

    /** Gives the driver a command, and returns what the caller must report once it has ended, if anything. */
    @Nullable
    Followed follow(Trace.Kind kind, Supplier<String> name, long bytes, Runnable command) {
        boolean recording = Flight.isRecording();
        if (profilers.isEmpty() && !recording) {
            command.run();
            return null;
        }
        List<Consumer<Trace>> listeners = new ArrayList<>(profilers);
        if (recording) {
            listeners.add(ended -> Flight.record(driver.info().name(), ended));
        }
        Trace trace = new Trace(kind, name.get(), bytes);
        driver.trace(trace);
        try {
            command.run();
        } finally {
            driver.trace(null);
        }
        trace.recorded();
        return new Followed(trace, listeners);
    }
}
