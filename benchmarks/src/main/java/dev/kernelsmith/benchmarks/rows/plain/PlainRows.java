package dev.kernelsmith.benchmarks.rows.plain;

import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.rows.plain.discrete.DiscreteRows;
import dev.kernelsmith.benchmarks.rows.plain.science.ScienceRows;
import dev.kernelsmith.benchmarks.rows.plain.signals.SignalRows;
import dev.kernelsmith.benchmarks.rows.plain.statistics.StatisticsRows;
import java.util.List;
import java.util.stream.Stream;

/** The rows of every field. {@link dev.kernelsmith.benchmarks.paired.KernelPair} says what a new one needs. */
public final class PlainRows {
    public static final List<Row> ALL = Stream.of(SignalRows.ALL, ScienceRows.ALL, DiscreteRows.ALL, StatisticsRows.ALL)
            .flatMap(List::stream)
            .toList();

    private PlainRows() {}
}
