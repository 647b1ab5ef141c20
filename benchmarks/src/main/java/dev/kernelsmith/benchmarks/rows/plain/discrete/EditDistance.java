package dev.kernelsmith.benchmarks.rows.plain.discrete;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The edit distance from each of many words to one: a dynamic programme in a local array. */
final class EditDistance {
    private static final int LONGEST = 32;

    private static final String CUDA = """
            const int LONGEST = 32;

            extern "C" __global__ void kernel(
                    int queryLength, const signed char* __restrict__ query, const int* __restrict__ lengths,
                    const signed char* __restrict__ words, int* __restrict__ distances, int count) {
                int w = blockIdx.x * blockDim.x + threadIdx.x;
                if (w >= count) return;
                int costs[LONGEST + 1];
                for (int j = 0; j <= queryLength; j++) costs[j] = j;
                for (int i = 1; i <= lengths[w]; i++) {
                    signed char letter = words[w * LONGEST + i - 1];
                    int diagonal = costs[0];
                    costs[0] = i;
                    for (int j = 1; j <= queryLength; j++) {
                        int replaced = diagonal + (letter == query[j - 1] ? 0 : 1);
                        diagonal = costs[j];
                        costs[j] = min(replaced, min(costs[j], costs[j - 1]) + 1);
                    }
                }
                distances[w] = costs[queryLength];
            }
            """;

    static final Row ROW =
            KernelPair.row("edit-distance", EditDistance.class, CUDA, 1 << 20, 20, EditDistance::problem);

    private EditDistance() {}

    @Kernel
    static void compare(@GlobalId int w, int queryLength, byte[] query, int[] lengths, byte[] words, int[] distances) {
        int[] costs = new int[LONGEST + 1];
        for (int j = 0; j <= queryLength; j++) costs[j] = j;
        for (int i = 1; i <= lengths[w]; i++) {
            byte letter = words[w * LONGEST + i - 1];
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= queryLength; j++) {
                int replaced = diagonal + (letter == query[j - 1] ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        distances[w] = costs[queryLength];
    }

    private static Problem problem(int n) {
        byte[] query = Inputs.bytes(1, 27, 'a', 'f');
        return Problem.of(
                Domain.of(n),
                query.length,
                query,
                Inputs.ints(n, w -> LONGEST - Inputs.below(2, w, 12)),
                Inputs.bytes(3, n * LONGEST, 'a', 'f'),
                Output.written(new int[n]));
    }
}
