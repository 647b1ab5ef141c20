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
import dev.kernelsmith.intrinsic.Atomics;

/** One step of PageRank, in which each node pushes its rank along its edges with float atomics. */
final class PageRank {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    float damping, const int* __restrict__ starts, const int* __restrict__ targets,
                    const float* __restrict__ rank, float* __restrict__ next, int nodes) {
                int v = blockIdx.x * blockDim.x + threadIdx.x;
                if (v >= nodes) return;
                float share = damping * rank[v] / (starts[v + 1] - starts[v]);
                for (int edge = starts[v]; edge < starts[v + 1]; edge++) atomicAdd(&next[targets[edge]], share);
            }
            """;

    static final Row ROW = KernelPair.row("page-rank", PageRank.class, CUDA, 1 << 21, 300, PageRank::problem);

    private PageRank() {}

    @Kernel
    static void push(@GlobalId int v, float damping, int[] starts, int[] targets, float[] rank, float[] next) {
        float share = damping * rank[v] / (starts[v + 1] - starts[v]);
        for (int edge = starts[v]; edge < starts[v + 1]; edge++) Atomics.add(next, targets[edge], share);
    }

    private static Problem problem(int n) {
        Graph graph = new Graph(n);
        return Problem.of(
                Domain.of(n),
                0.85f,
                graph.starts,
                graph.targets,
                Inputs.floats(1, n, 0.5, 1.5),
                Output.summed(new float[n]));
    }
}
