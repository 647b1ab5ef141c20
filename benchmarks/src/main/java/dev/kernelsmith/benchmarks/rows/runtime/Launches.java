package dev.kernelsmith.benchmarks.rows.runtime;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Check;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.AparapiSession;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.IntFunction;

/** A kernel that does next to nothing: the cost of a launch. Its counters show that none was lost. */
class Launches implements Workload {
    static final Row AWAITED = row("launch-and-wait", Launches::new).withPeers(Peer.CUDA, Peer.APARAPI);
    static final Row QUEUED =
            row("queued-launches", Launches::new).withPeers(Peer.CUDA).withBatch(1000);

    static final String CUDA = """
            extern "C" __global__ void kernel(int n, int* counters) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i < n) counters[i]++;
            }
            """;

    final int n;
    final int[] counters;

    Launches(int n) {
        this.n = n;
        counters = new int[n];
    }

    static Row row(String name, IntFunction<Workload> workload) {
        return row(name, 1, workload);
    }

    static Row row(String name, int launchesPerCall, IntFunction<Workload> workload) {
        return Row.of(name, workload, new Row.Sizes(256, 256, 256), new Row.Work("1000/s", n -> launchesPerCall * 1e-3))
                .withIterations(Row.Iterations.WELL_WARMED);
    }

    @Kernel
    static void count(@GlobalId int i, int[] counters) {
        counters[i]++;
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        LaunchesGpu kernels = new LaunchesGpu(session.gpu());
        GpuBuffer<int[]> output = session.output(counters);
        return () -> kernels.count(Grid.of(n), output);
    }

    @Override
    public Runnable on(CudaSession session) {
        return session.launcher(CUDA, n, n, session.output(counters));
    }

    @Override
    public Runnable on(AparapiSession session) {
        return session.resident(aparapi(n, counters), session.range(n), counters);
    }

    private static com.aparapi.Kernel aparapi(int n, int[] counters) {
        return new com.aparapi.Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                if (i < n) counters[i] = counters[i] + 1;
            }
        };
    }

    @Override
    public void check(long launches) {
        Check.every("counters", n, i -> counters[i] == (int) launches);
    }
}
