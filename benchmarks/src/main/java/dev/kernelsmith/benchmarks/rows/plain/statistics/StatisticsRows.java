package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.benchmarks.model.Row;
import java.util.List;

/** The rows of this package. */
public final class StatisticsRows {
    public static final List<Row> ALL = List.of(
            Density.ROW,
            Bonds.ROW,
            Savings.ROW,
            Softmax.ROW,
            ZScores.ROW,
            AsianOption.ROW,
            Similarity.ROW,
            Covariance.ROW,
            RateOfReturn.ROW,
            BinomialTree.ROW);

    private StatisticsRows() {}
}
