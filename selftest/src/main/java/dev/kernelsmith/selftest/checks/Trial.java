package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs checks on one device, which it opens again after one has thrown, since that may have lost it. */
public final class Trial implements AutoCloseable {
    private final GpuOptions options;
    private final Consumer<String> report;
    private @Nullable Gpu gpu;

    public Trial(GpuOptions options, Consumer<String> report) {
        this.options = options;
        this.report = report;
    }

    /** {@return whether all have passed} */
    public boolean run(List<Check> checks, Duration lastStart) {
        long start = System.nanoTime();
        Machine.describe(gpu().info(), report);
        int passed = 0;
        for (Check check : checks) {
            if (System.nanoTime() - start > lastStart.toNanos())
                report.accept("not run " + check.name() + ", for lack of time");
            else if (passes(check)) passed++;
        }
        report.accept("");
        report.accept(passed + " of " + checks.size() + " checks gave Java's answers in " + secondsSince(start) + ".");
        return passed == checks.size();
    }

    @Override
    public void close() {
        Gpu open = gpu;
        gpu = null;
        if (open != null) open.close();
    }

    private boolean passes(Check check) {
        Gpu device = gpu();
        long start = System.nanoTime();
        Differences differences = new Differences();
        try {
            check.body().accept(device, differences);
        } catch (GpuException e) {
            conclude("THREW", check, start, List.of(String.valueOf(e.getMessage())));
            try {
                close();
            } catch (GpuException lost) {
                report.accept("        Closing the device: " + lost.getMessage());
            }
            return false;
        }
        List<String> details = differences.lines();
        conclude(details.isEmpty() ? "ok" : "WRONG", check, start, details);
        return details.isEmpty();
    }

    private void conclude(String verdict, Check check, long start, List<String> details) {
        report.accept("%-7s %-24s %7s".formatted(verdict, check.name(), secondsSince(start)));
        details.forEach(line -> report.accept("        " + line));
    }

    private Gpu gpu() {
        if (gpu == null) gpu = Gpu.open(options);
        return gpu;
    }

    private static String secondsSince(long start) {
        return String.format(Locale.ROOT, "%.1f s", (System.nanoTime() - start) / 1e9);
    }
}
