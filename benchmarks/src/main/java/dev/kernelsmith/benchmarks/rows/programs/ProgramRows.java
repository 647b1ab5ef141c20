package dev.kernelsmith.benchmarks.rows.programs;

import dev.kernelsmith.benchmarks.model.Row;
import java.util.List;

/** The rows of this package. */
public final class ProgramRows {
    public static final List<Row> ALL = List.of(GroupBy.FEW, GroupBy.MANY, Copy.ROW, Decoding.BYTES, Decoding.HALVES);

    private ProgramRows() {}
}
