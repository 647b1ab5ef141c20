package dev.kernelsmith.benchmarks.rows.plain.discrete;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;
import dev.kernelsmith.intrinsic.Atomics;
import java.util.Arrays;

/** Counts the triangles at each node of a graph. A node lists its neighbours with higher numbers, in order. */
final class Triangles {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    const int* __restrict__ starts, const int* __restrict__ neighbours, int* __restrict__ triangles,
                    int nodes) {
                int u = blockIdx.x * blockDim.x + threadIdx.x;
                if (u >= nodes) return;
                for (int edge = starts[u]; edge < starts[u + 1]; edge++) {
                    int v = neighbours[edge];
                    int a = edge + 1;
                    int b = starts[v];
                    while (a < starts[u + 1] && b < starts[v + 1]) {
                        if (neighbours[a] < neighbours[b]) {
                            a++;
                        } else if (neighbours[a] > neighbours[b]) {
                            b++;
                        } else {
                            atomicAdd(&triangles[u], 1);
                            atomicAdd(&triangles[v], 1);
                            atomicAdd(&triangles[neighbours[a]], 1);
                            a++;
                            b++;
                        }
                    }
                }
            }
            """;

    static final Row ROW = KernelPair.row("triangles", Triangles.class, CUDA, 1_000_000, 150, Triangles::problem);

    private Triangles() {}

    @Kernel
    static void count(@GlobalId int u, int[] starts, int[] neighbours, int[] triangles) {
        for (int edge = starts[u]; edge < starts[u + 1]; edge++) {
            int v = neighbours[edge];
            int a = edge + 1;
            int b = starts[v];
            while (a < starts[u + 1] && b < starts[v + 1]) {
                if (neighbours[a] < neighbours[b]) {
                    a++;
                } else if (neighbours[a] > neighbours[b]) {
                    b++;
                } else {
                    Atomics.add(triangles, u, 1);
                    Atomics.add(triangles, v, 1);
                    Atomics.add(triangles, neighbours[a], 1);
                    a++;
                    b++;
                }
            }
        }
    }

    private static Problem problem(int n) {
        int mostEdges = 16;
        int[] starts = new int[n + 1];
        int[] neighbours = new int[n * mostEdges];
        int edges = 0;
        for (int u = 0; u < n; u++) {
            // Neighbours have near numbers, since edges that lead anywhere would close almost no triangle.
            int v = u;
            for (int left = 1 + Inputs.below(1, u, mostEdges); left > 0; left--) {
                v += 1 + Inputs.below(2, u * mostEdges + left, 12);
                if (v < n) neighbours[edges++] = v;
            }
            starts[u + 1] = edges;
        }
        return Problem.of(Domain.of(n), starts, Arrays.copyOf(neighbours, edges), Output.summed(new int[n]));
    }
}
