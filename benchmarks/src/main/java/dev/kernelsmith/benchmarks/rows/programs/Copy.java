package dev.kernelsmith.benchmarks.rows.programs;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** The speed of the device's memory, as the bytes that a copy reads plus those that it writes. Other rows are a share of it. */
final class Copy implements Workload {
    static final Row ROW = Row.of(
                    "copy",
                    Copy::new,
                    new Row.Sizes(1 << 26, 1 << 22, 1000),
                    new Row.Work("GB/s", n -> 2e-9 * Float.BYTES * n))
            .withPeers()
            .withBatch(16);

    private final float[] source;
    private final float[] target;

    private Copy(int n) {
        source = Data.floats(1, n);
        target = Data.unwritten(n);
    }

    @Kernel
    static void copy(@GlobalId int i, float[] from, float[] to) {
        to[i] = from[i];
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        CopyGpu kernels = new CopyGpu(session.gpu());
        GpuBuffer<float[]> from = session.input(source);
        GpuBuffer<float[]> to = session.output(target);
        return () -> kernels.copy(Grid.of(source.length), from, to);
    }

    @Override
    public void check(long launches) {
        Check.every("target", target.length, i -> target[i] == source[i]);
    }
}
