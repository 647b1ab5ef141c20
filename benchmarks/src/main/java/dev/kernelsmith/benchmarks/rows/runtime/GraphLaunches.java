package dev.kernelsmith.benchmarks.rows.runtime;

import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.peers.CudaSession;
import dev.kernelsmith.benchmarks.peers.KernelsmithSession;

/** A graph of small launches, beside the same calls made one by one. The rate counts the launches inside the graph. */
final class GraphLaunches extends Launches {
    private static final int IN_A_GRAPH = 200;

    static final Row ROW = row("graph-launches", IN_A_GRAPH, GraphLaunches::new)
            .withPeers(Peer.CUDA)
            .withBatch(20)
            .withBaseline(QUEUED);

    private GraphLaunches(int n) {
        super(n);
    }

    @Override
    public Runnable on(KernelsmithSession session) {
        return session.gpu().capture(repeated(super.on(session)))::launch;
    }

    @Override
    public Runnable on(CudaSession session) {
        return session.graph(repeated(super.on(session)));
    }

    @Override
    public void check(long launches) {
        super.check(launches * IN_A_GRAPH);
    }

    private static Runnable repeated(Runnable launch) {
        return () -> {
            for (int i = 0; i < IN_A_GRAPH; i++) launch.run();
        };
    }
}
