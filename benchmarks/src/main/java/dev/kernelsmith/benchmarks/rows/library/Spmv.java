package dev.kernelsmith.benchmarks.rows.library;

import dev.kernelsmith.algorithms.FloatCsr;
import dev.kernelsmith.algorithms.SparseMatrices;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.Cusparse;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** The library's sparse matrix times a vector. Each row's entries are spread over a band to the right of the diagonal. */
final class Spmv implements Workload {
    static final Row SHORT = row("spmv", 3_000_017, (n, row) -> 8 + Inputs.below(1, row, 17));
    static final Row LONG = row("spmv-long", 50_021, (n, row) -> n / 100 + Inputs.below(1, row, n / 50));

    /** Lengths fall with a row's rank, from a third of the width to a single entry, and the ranks are shuffled. */
    static final Row UNEVEN = row("spmv-uneven", 3_000_017, (n, row) -> 1 + n / (3 + (int) (row * 7919L % n)));

    private static final int BAND = 4096;

    private final FloatCsr a;
    private final float[] x;
    private final float[] y;

    /** @param length gives a row's entries, from the number of rows and the row */
    Spmv(int n, IntBinaryOperator length) {
        int[] rowStart = new int[n + 1];
        for (int row = 0; row < n; row++) rowStart[row + 1] = rowStart[row] + length.applyAsInt(n, row);
        int[] column = new int[rowStart[n]];
        IntStream.range(0, n).parallel().forEach(row -> {
            int entries = rowStart[row + 1] - rowStart[row];
            int gap = Math.max(1, Math.min(BAND, n) / entries);
            int first = Math.min(row, n - entries * gap);
            for (int k = 0; k < entries; k++)
                column[rowStart[row] + k] = first + k * gap + Inputs.below(2, rowStart[row] + k, gap);
        });
        a = new FloatCsr(n, rowStart, column, Inputs.floats(3, column.length, 0, 1));
        x = Inputs.floats(4, n, 0, 1);
        y = Data.unwritten(n);
    }

    private static Row row(String name, int size, IntBinaryOperator length) {
        return Row.of(
                        name,
                        n -> new Spmv(n, length),
                        new Row.Sizes(size, size, 1009),
                        new Row.Work(
                                "GB/s",
                                n -> IntStream.range(0, n)
                                        .mapToDouble(row -> 8e-9 * length.applyAsInt(n, row) + 12e-9)
                                        .sum()))
                .withPeers(Peer.CUSPARSE)
                .withBatch(20);
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        SparseMatrices sparse = new SparseMatrices(session.gpu());
        GpuBuffer<FloatCsr> deviceA = session.gpu().upload(a);
        GpuBuffer<float[]> deviceX = session.input(x);
        GpuBuffer<float[]> deviceY = session.output(y);
        return () -> sparse.multiply(1, deviceA, deviceX, 0, deviceY);
    }

    @Override
    public Runnable on(CudaSession session) {
        return Cusparse.multiplier(
                session,
                y.length,
                a.column().length,
                session.input(a.rowStart()),
                session.input(a.column()),
                session.input(a.value()),
                session.input(x),
                session.output(y));
    }

    @Override
    public void check(long launches) {
        Check.every("y", y.length, row -> {
            double sum = 0;
            for (int k = a.rowStart()[row]; k < a.rowStart()[row + 1]; k++)
                sum += (double) a.value()[k] * x[a.column()[k]];
            return Math.abs(y[row] - sum) <= 1e-4 * sum;
        });
    }
}
