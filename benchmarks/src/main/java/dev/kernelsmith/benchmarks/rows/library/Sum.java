package dev.kernelsmith.benchmarks.rows.library;

import dev.kernelsmith.algorithms.Floats;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.Cub;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.stream.IntStream;

/**
 * The library's sum of floats, left on the device. The pass over the data bounds it, and giving each workgroup a larger
 * or smaller share does not help.
 */
final class Sum implements Workload {
    static final Row ROW = Row.of(
                    "sum", Sum::new, new Row.Sizes(1 << 28, 1 << 26, 100_003), new Row.Work("GB/s", n -> n * 4e-9))
            .withPeers(Peer.CUB)
            .withBatch(20);

    static final Row SHORT = Row.of("sum-1000", Sum::new, new Row.Sizes(1000, 1000, 1000), ROW.work())
            .withPeers(Peer.CUB)
            .withBatch(200);

    private final float[] values;
    private final float[] sum = Data.unwritten(1);

    private Sum(int n) {
        values = Data.floats(1, n, 0, 1);
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        Floats floats = new Floats(session.gpu());
        GpuBuffer<float[]> input = session.input(values);
        GpuBuffer<float[]> output = session.output(sum);
        return () -> floats.sum(input, output);
    }

    @Override
    public Runnable on(CudaSession session) {
        return Cub.SUM.launcher(session, values.length, session.input(values), session.output(sum));
    }

    @Override
    public void check(long launches) {
        Check.near(
                "sum",
                sum,
                2e-6 * values.length,
                unused -> IntStream.range(0, values.length)
                        .parallel()
                        .mapToDouble(i -> values[i])
                        .sum());
    }
}
