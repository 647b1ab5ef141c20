package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.session.Graph;

/**
 * Calls that {@link Gpu#capture} has recorded, and that can be made again at a fraction of their cost to the host.
 *
 * <pre>{@code
 * try (GpuGraph step = gpu.capture(() -> {
 *     blas.saxpy(Grid.of(n), 2f, x, y);
 *     y.copyTo(x);
 * })) {
 *     for (int t = 0; t < 1000; t++) step.launch();
 * }
 * }</pre>
 *
 * <p>Threads may share a graph. It is freed by {@link #close()}, with its {@link Gpu}, or some time after it becomes
 * unreachable. Until then the buffers that it uses are not freed for being unreachable.
 */
public final class GpuGraph implements AutoCloseable {
    private final Graph graph;

    GpuGraph(Graph graph) {
        this.graph = graph;
    }

    /**
     * Does what making the recorded calls again on this thread would do, with the same scalars and grids, and with what
     * the buffers hold when its turn comes. That includes their faults and prints. No other thread's call comes between them.
     * Inside a capture, the calls become part of the new graph.
     *
     * @throws IllegalStateException if the graph, its {@code Gpu} or a buffer that it uses is closed. Nothing is queued then.
     */
    public void launch() {
        graph.launch();
    }

    /** Frees the graph once the work that is queued no longer needs it. A second call does nothing. */
    @Override
    public void close() {
        graph.close();
    }
}
