package dev.kernelsmith.benchmarks.rows.plain.signals;

import dev.kernelsmith.benchmarks.model.Row;
import java.util.List;

/** The rows of this package. */
public final class SignalRows {
    public static final List<Row> ALL =
            List.of(Grayscale.ROW, Sobel.ROW, Echo.ROW, Butterfly.ROW, MriQ.ROW, MotionSearch.ROW, Speckle.ROW);

    private SignalRows() {}
}
