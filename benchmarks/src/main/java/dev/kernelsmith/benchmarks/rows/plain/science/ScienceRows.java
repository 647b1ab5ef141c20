package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.benchmarks.model.Row;
import java.util.List;

/** The rows of this package. */
public final class ScienceRows {
    public static final List<Row> ALL = List.of(
            Deposit.ROW,
            Haversine.ROW,
            Gemm.ROW,
            Doitgen.ROW,
            Heat.ROW,
            Hotspot.ROW,
            Clearance.ROW,
            LennardJones.ROW,
            MatvecColumns.ROW,
            Gesummv.ROW,
            Wave.ROW,
            EulerFlux.ROW);

    private ScienceRows() {}
}
