package dev.kernelsmith.benchmarks.rows.plain;

import dev.kernelsmith.benchmarks.model.Row;
import java.util.List;

/** The rows of this package. {@link dev.kernelsmith.benchmarks.paired.KernelPair} says what a new one needs. */
public final class PlainRows {
    public static final List<Row> ALL = List.of(
            Deposit.ROW,
            PageRank.ROW,
            Bigrams.ROW,
            Grayscale.ROW,
            Sobel.ROW,
            Echo.ROW,
            Haversine.ROW,
            Density.ROW,
            Bonds.ROW,
            Gemm.ROW,
            Doitgen.ROW,
            Heat.ROW,
            Hotspot.ROW,
            Butterfly.ROW,
            MriQ.ROW,
            Clearance.ROW,
            BreadthFirst.ROW,
            LennardJones.ROW,
            MatvecColumns.ROW,
            Gesummv.ROW,
            Savings.ROW,
            EditDistance.ROW,
            Fnv.ROW,
            HashJoin.ROW,
            Softmax.ROW,
            ZScores.ROW,
            Base64Text.ROW,
            AsianOption.ROW,
            Wave.ROW,
            Similarity.ROW,
            Roads.ROW,
            Covariance.ROW);

    private PlainRows() {}
}
