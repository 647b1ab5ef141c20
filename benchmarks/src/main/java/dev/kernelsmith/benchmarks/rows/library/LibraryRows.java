package dev.kernelsmith.benchmarks.rows.library;

import dev.kernelsmith.benchmarks.model.Row;
import java.util.List;

/** The rows of this package. */
public final class LibraryRows {
    public static final List<Row> ALL = List.of(
            Sum.ROW,
            Sum.SHORT,
            Dot.FLOATS,
            Dot.DOUBLES,
            Scan.ROW,
            Scan.SHORT,
            Histogram.ROW,
            Sort.ROW,
            Sort.LONGS,
            Sort.SHORT,
            Gemm.FLOATS,
            Gemm.ODD,
            Gemm.THIN_FLOATS,
            Gemm.SMALL,
            Gemm.DOUBLES,
            Gemm.HALVES,
            Gemm.THIN_HALVES,
            Transforms.ROW,
            Transforms.FEW,
            Transforms.THOUSAND,
            Transforms.PRIME,
            Transforms.LONG,
            Transforms.SQUARE,
            Transforms.REAL,
            Transforms.DOUBLES,
            Spmv.SHORT,
            Spmv.LONG,
            Spmv.UNEVEN,
            ConjugateGradients.ROW);

    private LibraryRows() {}
}
