package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.checked.CheckedDriver;
import dev.kernelsmith.runtime.checked.LineCosts;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What would make some launches slow on a GPU, by source line. It is worked out on the checked device, so it needs no
 * GPU.
 *
 * <pre>{@code
 * PerformanceReport report = PerformanceReport.of(gpu -> new BlasGpu(gpu).saxpy(Grid.of(n), 2f, x, y));
 * System.out.println(report);
 * }</pre>
 *
 * <p>The model is a GPU that runs warps of 32 consecutive invocations in lockstep, reads and writes buffers in sectors of
 * 32 bytes, and has 32 banks of shared memory, each 4 bytes wide. It describes the Java code as written, before any
 * optimisation.
 */
public final class PerformanceReport {
    private final List<Line> lines;
    private final LineCosts.Tally total;

    private PerformanceReport(LineCosts costs) {
        lines = costs.tallies().entrySet().stream()
                .map(entry -> new Line(entry.getKey(), entry.getValue()))
                .toList();
        total = costs.total();
    }

    /**
     * Opens a checked device, gives it to {@code launches}, closes it, and reports on all that ran there.
     *
     * @throws KernelFaultException if a launch has a race or any other fault
     */
    public static PerformanceReport of(Consumer<Gpu> launches) {
        Objects.requireNonNull(launches, "launches is null");
        LineCosts costs = new LineCosts();
        GpuOptions options = GpuOptions.defaults().withDevice(GpuOptions.Device.CHECKED);
        try (Gpu gpu = Gpu.withDriver(CheckedDriver.open(options.forDriver(), costs), options)) {
            launches.accept(gpu);
        }
        return new PerformanceReport(costs);
    }

    /** {@return the lines that ran, ordered by kernel, file and line} A helper's lines appear once for each kernel. */
    public List<Line> lines() {
        return lines;
    }

    /** {@return {@link Line#idleShare()} over all lines, each weighted by its steps} */
    public double idleShare() {
        return total.idleShare();
    }

    /** {@return the lines as a table} */
    @Override
    public String toString() {
        int kernelWidth = width(lines.stream().map(Line::kernel).toList(), "Kernel");
        int placeWidth = width(lines.stream().map(Line::place).toList(), "Line");
        String format = "%-" + kernelWidth + "s  %-" + placeWidth + "s  %10s  %10s  %14s  %14s%n";
        return String.format(format, "Kernel", "Line", "Warp steps", "Idle lanes", "Buffer traffic", "Bank conflicts")
                + lines.stream()
                        .map(line -> String.format(
                                Locale.ROOT,
                                format,
                                line.kernel(),
                                line.place(),
                                line.warpSteps(),
                                percent(line.idleShare()),
                                factor(line.bufferTraffic()),
                                factor(line.bankConflicts())))
                        .collect(Collectors.joining());
    }

    private static int width(List<String> cells, String heading) {
        return cells.stream().mapToInt(String::length).reduce(heading.length(), Math::max);
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.0f%%", 100 * share);
    }

    private static String factor(double ratio) {
        return String.format(Locale.ROOT, "%.1fx", ratio);
    }

    /** The figures for one source line, as run by one kernel. */
    public static final class Line {
        private final LineCosts.Place place;
        private final LineCosts.Tally tally;

        private Line(LineCosts.Place place, LineCosts.Tally tally) {
            this.place = place;
            this.tally = tally;
        }

        /** {@return the kernel's name, such as {@code Blas.saxpy}} */
        public String kernel() {
            return place.kernel();
        }

        /** {@return the source file's name, without folders} */
        public String file() {
            return place.file();
        }

        /** {@return the line's number, or 0 if the class file has none} */
        public int line() {
            return place.line();
        }

        /** {@return how often a warp ran a stretch of this line that has no branch in it} */
        public long warpSteps() {
            return tally.steps();
        }

        /** {@return the share of a warp's lanes, from 0 to 1, that waited meanwhile because they took another branch} */
        public double idleShare() {
            return tally.idleShare();
        }

        /** {@return the sectors of buffers that warps touched, over the fewest that could hold the same elements} 1 is best. */
        public double bufferTraffic() {
            return tally.bufferTraffic();
        }

        /** {@return the cycles that accesses to shared arrays took, over the fewest possible} 1 is best. */
        public double bankConflicts() {
            return tally.bankConflicts();
        }

        private String place() {
            return file() + ":" + line();
        }

        @Override
        public String toString() {
            return kernel() + " at " + place() + ": " + warpSteps() + " warp steps, " + percent(idleShare()) + " idle, "
                    + factor(bufferTraffic()) + " buffer traffic, " + factor(bankConflicts()) + " bank conflicts";
        }
    }
}
