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

/** The library's histogram of ints that are spread evenly over 256 bins. */
final class Histogram implements Workload {
    static final Row ROW = Row.of(
                    "histogram",
                    Histogram::new,
                    new Row.Sizes(1 << 27, 1 << 26, 100_003),
                    new Row.Work("GB/s", n -> n * 4e-9))
            .withPeers(Peer.CUB)
            .withBatch(20);

    private final int[] values;
    private final int[] counts = new int[256];

    private Histogram(int n) {
        values = new int[n];
        for (int i = 0; i < n; i++) values[i] = Data.intAt(1, i) >>> 24;
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        Ints ints = new Ints(session.gpu());
        GpuBuffer<int[]> input = session.input(values);
        GpuBuffer<int[]> output = session.output(counts);
        return () -> ints.histogram(input, output);
    }

    @Override
    public Runnable on(CudaSession session) {
        return Cub.HISTOGRAM.launcher(session, values.length, session.input(values), session.output(counts));
    }

    @Override
    public void check(long launches) {
        int[] expected = new int[counts.length];
        for (int value : values) expected[value]++;
        Check.every("counts", counts.length, i -> counts[i] == expected[i]);
    }
}
