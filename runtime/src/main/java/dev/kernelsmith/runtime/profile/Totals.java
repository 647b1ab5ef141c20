package dev.kernelsmith.runtime.profile;

import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.Trace;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Sums of commands: one row for each kernel and for each other kind of command. */
public final class Totals {
    private final Map<String, Row> kernels = new HashMap<>();
    private final Map<Trace.Kind, Row> moves = new EnumMap<>(Trace.Kind.class);

    /** {@code timedByDevice} holds only if it does for every command. */
    public record Row(
            String name, long count, long nanos, long bytes, boolean timedByDevice, Map<Variant, Long> variants) {
        public long count(Predicate<Variant> kind) {
            return variants.entrySet().stream()
                    .filter(each -> kind.test(each.getKey()))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
        }

        private Row plus(Row other) {
            Map<Variant, Long> both = new LinkedHashMap<>(variants);
            other.variants.forEach((variant, launches) -> both.merge(variant, launches, Long::sum));
            return new Row(
                    name,
                    count + other.count,
                    nanos + other.nanos,
                    bytes + other.bytes,
                    timedByDevice && other.timedByDevice,
                    both);
        }
    }

    public void add(Trace trace) {
        if (trace.kind() == Trace.Kind.LAUNCH) {
            Map<Variant, Long> variants =
                    trace.variant().map(variant -> Map.of(variant, 1L)).orElse(Map.of());
            kernels.merge(
                    trace.name(),
                    new Row(trace.name(), 1, trace.executeNanos(), 0, trace.isTimedByDevice(), variants),
                    Row::plus);
        } else {
            String name = trace.kind().name().toLowerCase(Locale.ROOT);
            moves.merge(
                    trace.kind(), new Row(name, 1, trace.executeNanos(), trace.bytes(), false, Map.of()), Row::plus);
        }
    }

    /** The kernels, longest first. */
    public List<Row> kernels() {
        return kernels.values().stream()
                .sorted(Comparator.comparingLong(Row::nanos).reversed().thenComparing(Row::name))
                .toList();
    }

    public long bytes(Trace.Kind kind) {
        Row row = moves.get(kind);
        return row == null ? 0 : row.bytes();
    }

    /** Two tables. */
    @Override
    public String toString() {
        int width = kernels.keySet().stream().mapToInt(String::length).reduce("slice_copy".length(), Math::max);
        String first = "%-" + width + "s  ";
        StringBuilder text = new StringBuilder();
        line(text, first + "%10s  %14s  %12s  %s", "Kernel", "Launches", "Total ms", "Mean us", "Clock");
        for (Row row : kernels()) {
            line(
                    text,
                    first + "%10d  %14.3f  %12.1f  %s",
                    row.name(),
                    row.count(),
                    row.nanos() / 1e6,
                    row.nanos() / 1e3 / row.count(),
                    row.timedByDevice() ? "device" : "host");
            row.variants()
                    .forEach((variant, launches) -> line(
                            text,
                            first + "%10d  ran %s, %swith bounds %s",
                            "",
                            launches,
                            variant.resource(),
                            variant.isEmulated() ? "emulated, " : "",
                            variant.isProved() ? "proved at the launch" : "left to the device"));
        }
        line(text, first + "%10s  %14s", "Transfer", "Count", "Bytes");
        for (Row row : moves.values()) {
            line(text, first + "%10d  %14d", row.name(), row.count(), row.bytes());
        }
        return text.toString();
    }

    private static void line(StringBuilder text, String format, Object... values) {
        text.append(String.format(Locale.ROOT, format, values)).append(System.lineSeparator());
    }
}
