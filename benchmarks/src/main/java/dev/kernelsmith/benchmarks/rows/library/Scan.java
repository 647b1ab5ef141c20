package dev.kernelsmith.benchmarks.rows.library;

import dev.kernelsmith.algorithms.Ints;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.Cub;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.runtime.GpuBuffer;

/** The library's exclusive scan of ints. */
final class Scan implements Workload {
    static final Row ROW = Row.of(
                    "scan", Scan::new, new Row.Sizes(1 << 27, 1 << 26, 100_003), new Row.Work("GB/s", n -> n * 8e-9))
            .withPeers(Peer.CUB)
            .withBatch(20);

    static final Row SHORT = Row.of("scan-1000", Scan::new, new Row.Sizes(1000, 1000, 1000), ROW.work())
            .withPeers(Peer.CUB)
            .withBatch(200);

    private final int[] values;
    private final int[] sums;

    private Scan(int n) {
        values = Data.ints(1, n);
        sums = new int[n];
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        Ints ints = new Ints(session.gpu());
        GpuBuffer<int[]> input = session.input(values);
        GpuBuffer<int[]> output = session.output(sums);
        return () -> ints.exclusiveScan(input, output);
    }

    @Override
    public Runnable on(CudaSession session) {
        return Cub.SCAN.launcher(session, values.length, session.input(values), session.output(sums));
    }

    @Override
    public void check(long launches) {
        Check.every("sums", sums.length, i -> sums[i] == (i == 0 ? 0 : sums[i - 1] + values[i - 1]));
    }
}
