package dev.kernelsmith.selftest;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.selftest.checks.Check;
import dev.kernelsmith.selftest.checks.Machine;
import dev.kernelsmith.selftest.checks.Trial;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Runs the kernels that are most likely to differ between drivers, and compares their results with Java's.
 *
 * <pre>{@code
 * boolean isSound = SelfTest.run(GpuOptions.defaults(), System.out::println);
 * }</pre>
 */
public final class SelfTest {
    /** No check starts later than this, and none waits longer than the rest of a minute. */
    private static final Duration LAST_START = Duration.ofSeconds(45);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

    private SelfTest() {}

    /**
     * Tests the device that {@link Gpu#open()} takes, and exits with 1 unless every check passes.
     *
     * @param args none. The usual system properties choose the device.
     */
    public static void main(String[] args) {
        if (args.length > 0) {
            System.err.println(
                    "The self-test takes no arguments. Properties such as -Dkernelsmith.backend choose the device.");
            System.exit(2);
        }
        System.exit(run(GpuOptions.defaults(), System.out::println) ? 0 : 1);
    }

    /**
     * Tests a device, which takes seconds on most.
     *
     * @param options choose the device. Their timeout is replaced.
     * @param report gets the lines of a report that is fit for a bug report. It gets each at once, so the last is known even
     *     if a driver ends the process.
     * @return whether every check ran and gave Java's answer
     */
    public static boolean run(GpuOptions options, Consumer<String> report) {
        Objects.requireNonNull(options, "options is null");
        Objects.requireNonNull(report, "report is null");
        Machine.describe(report);
        try (Trial trial = new Trial(options.withTimeout(LONGEST_WAIT), report)) {
            return trial.run(Check.all(), LAST_START);
        } catch (GpuException e) {
            report.accept("The device could not be used: " + e.getMessage());
            return false;
        }
    }
}
