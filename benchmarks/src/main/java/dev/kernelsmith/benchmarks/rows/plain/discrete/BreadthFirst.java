package dev.kernelsmith.benchmarks.rows.plain.discrete;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Graph;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** One level of a breadth-first search: the nodes of the frontier mark their neighbours that have not been seen. */
final class BreadthFirst {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int depth, const int* __restrict__ starts, const int* __restrict__ targets,
                    const int* __restrict__ depths, bool* __restrict__ reached, int nodes) {
                int v = blockIdx.x * blockDim.x + threadIdx.x;
                if (v >= nodes || depths[v] != depth) return;
                for (int edge = starts[v]; edge < starts[v + 1]; edge++) {
                    int neighbour = targets[edge];
                    if (depths[neighbour] < 0) reached[neighbour] = true;
                }
            }
            """;

    static final Row ROW = KernelPair.row("bfs", BreadthFirst.class, CUDA, 1 << 22, 300, BreadthFirst::problem);

    private BreadthFirst() {}

    @Kernel
    static void expand(@GlobalId int v, int depth, int[] starts, int[] targets, int[] depths, boolean[] reached) {
        if (depths[v] != depth) return;
        for (int edge = starts[v]; edge < starts[v + 1]; edge++) {
            int neighbour = targets[edge];
            if (depths[neighbour] < 0) reached[neighbour] = true;
        }
    }

    private static Problem problem(int n) {
        Graph graph = new Graph(n);
        // A third of the nodes are unseen, a third are behind the frontier, and a third are on it.
        int[] depths = Inputs.ints(n, v -> Inputs.below(1, v, 3) - 1);
        return Problem.of(Domain.of(n), 1, graph.starts, graph.targets, depths, Output.written(new boolean[n]));
    }
}
