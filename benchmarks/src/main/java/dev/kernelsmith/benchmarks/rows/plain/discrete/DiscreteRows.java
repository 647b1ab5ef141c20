package dev.kernelsmith.benchmarks.rows.plain.discrete;

import dev.kernelsmith.benchmarks.model.Row;
import java.util.List;

/** The rows of this package. */
public final class DiscreteRows {
    public static final List<Row> ALL = List.of(
            PageRank.ROW,
            Bigrams.ROW,
            BreadthFirst.ROW,
            EditDistance.ROW,
            Fnv.ROW,
            HashJoin.ROW,
            Base64Text.ROW,
            Roads.ROW,
            Triangles.ROW,
            MinHash.ROW);

    private DiscreteRows() {}
}
