package dev.kernelsmith.benchmarks.rows.heldout;

import dev.kernelsmith.benchmarks.model.Row;
import java.util.List;

/** The rows of this package. They and their classes are numbered, so that no report or log says what they compute. */
public final class HeldOutRows {
    public static final List<Row> ALL =
            List.of(HeldOut1.ROW, HeldOut2.ROW, HeldOut3.ROW, HeldOut4.ROW, HeldOut5.ROW, HeldOut6.ROW);

    private HeldOutRows() {}
}
