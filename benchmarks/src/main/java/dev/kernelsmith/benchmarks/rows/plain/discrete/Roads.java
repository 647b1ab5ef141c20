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

/** One round of Bellman and Ford's shortest paths, over records of roads that run both ways. */
final class Roads {
    private static final String CUDA = """
            struct Road { int from, to, length; };

            extern "C" __global__ void kernel(
                    const Road* __restrict__ roads, const int* __restrict__ known, int* __restrict__ shorter,
                    int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                Road road = roads[i];
                if (known[road.from] + road.length < known[road.to]) {
                    atomicMin(&shorter[road.to], known[road.from] + road.length);
                } else if (known[road.to] + road.length < known[road.from]) {
                    atomicMin(&shorter[road.from], known[road.to] + road.length);
                }
            }
            """;

    static final Row ROW = KernelPair.row("roads", Roads.class, CUDA, 6_000_000, 500, Roads::problem);

    private Roads() {}

    record Road(int from, int to, int length) {}

    @Kernel
    static void relax(@GlobalId int i, Road[] roads, int[] known, int[] shorter) {
        Road road = roads[i];
        if (known[road.from()] + road.length() < known[road.to()]) {
            Atomics.min(shorter, road.to(), known[road.from()] + road.length());
        } else if (known[road.to()] + road.length() < known[road.from()]) {
            Atomics.min(shorter, road.from(), known[road.to()] + road.length());
        }
    }

    private static Problem problem(int n) {
        int towns = n / 4 + 1;
        Road[] roads = Inputs.filled(
                new Road[n],
                i -> new Road(Inputs.below(1, i, towns), Inputs.below(2, i, towns), 1 + Inputs.below(3, i, 100)));
        int[] known = Inputs.ints(towns, town -> Inputs.below(4, town, 1000));
        return Problem.of(Domain.of(n), roads, known, Output.combined(known.clone()));
    }
}
