package dev.kernelsmith.runtime.driver;

import dev.kernelsmith.runtime.descriptor.Variant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The course of one command, in the time of {@link System#nanoTime()}. The runtime notes its recording and readback.
 * The driver notes the rest, before the next fence is passed or the download is copied.
 */
public final class Trace {
    private final Kind kind;
    private final String name;
    private final long bytes;
    private final Stage record;
    private @Nullable Stage submit;
    private @Nullable Stage execute;
    private @Nullable Stage readback;
    private @Nullable Variant variant;
    private long executeNanos;
    private boolean timedByDevice;
    private long recordEnd;

    /** What a command does. */
    public enum Kind {
        LAUNCH,
        UPLOAD,
        DOWNLOAD,
        COPY,
        /** A copy between a slice and the scratch memory that takes its place in a launch. */
        SLICE_COPY,
        FILL
    }

    /** A span of time, with the name of the thread that began it. */
    public record Stage(long start, long end, String thread) {
        public static Stage since(long start) {
            return new Stage(start, System.nanoTime(), Thread.currentThread().getName());
        }

        public long nanos() {
            return end - start;
        }

        private Stage after(@Nullable Stage earlier) {
            return earlier == null ? this : new Stage(earlier.start, end, earlier.thread);
        }
    }

    /** Starts the recording of a command. */
    public Trace(Kind kind, String name, long bytes) {
        this.kind = kind;
        this.name = name;
        this.bytes = bytes;
        record = Stage.since(System.nanoTime());
    }

    public Kind kind() {
        return kind;
    }

    /** The kernel's name, or what is moved. */
    public String name() {
        return name;
    }

    public long bytes() {
        return bytes;
    }

    /** Notes which translation of its kernel a launch runs. */
    public synchronized void runs(Variant chosen) {
        variant = chosen;
    }

    /** Empty but for a launch on a device that runs translations. */
    public synchronized Optional<Variant> variant() {
        return Optional.ofNullable(variant);
    }

    public synchronized void recorded() {
        recordEnd = System.nanoTime();
    }

    /** Notes one submit of the command, or of a part. */
    public synchronized void submitted(Stage stage) {
        submit = stage.after(submit);
    }

    /** Notes one run of the command, or of a part. */
    public synchronized void executed(long start, long end, boolean byDevice) {
        execute = new Stage(start, end, "").after(execute);
        executeNanos += end - start;
        timedByDevice = byDevice;
    }

    public synchronized void readBack(Stage stage) {
        readback = stage;
    }

    /** The call that gave the command. */
    public synchronized Stage record() {
        return new Stage(record.start, recordEnd, record.thread);
    }

    /** From the start of the first submit to the end of the last. */
    public synchronized Optional<Stage> submit() {
        return Optional.ofNullable(submit);
    }

    /** From the start of the first part to the end of the last. */
    public synchronized Optional<Stage> execute() {
        return Optional.ofNullable(execute);
    }

    public synchronized Optional<Stage> readback() {
        return Optional.ofNullable(readback);
    }

    /** The sum of the parts' times. */
    public synchronized long executeNanos() {
        return executeNanos;
    }

    /** Whether that is from the device's timestamps, and not from the host's clock. */
    public synchronized boolean isTimedByDevice() {
        return timedByDevice;
    }
}
