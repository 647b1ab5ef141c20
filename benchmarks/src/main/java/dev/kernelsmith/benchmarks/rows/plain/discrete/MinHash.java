package dev.kernelsmith.benchmarks.rows.plain.discrete;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** MinHash signatures, which find similar documents: the least value of each hash function over a document's words. */
final class MinHash {
    private static final long PRIME = 2_147_483_647L;

    private static final String CUDA = """
            const long long PRIME = 2147483647;

            extern "C" __global__ void kernel(
                    const int* __restrict__ starts, const int* __restrict__ words,
                    const long long* __restrict__ factors, const long long* __restrict__ offsets,
                    int* __restrict__ signatures, int functions, int documents) {
                int function = blockIdx.x * blockDim.x + threadIdx.x;
                int document = blockIdx.y * blockDim.y + threadIdx.y;
                if (function >= functions || document >= documents) return;
                long long least = PRIME;
                for (int i = starts[document]; i < starts[document + 1]; i++) {
                    long long hash = (factors[function] * words[i] + offsets[function]) % PRIME;
                    if (hash < least) least = hash;
                }
                signatures[document * functions + function] = (int) least;
            }
            """;

    static final Row ROW = KernelPair.row("min-hash", MinHash.class, CUDA, 20_000, 9, MinHash::problem);

    private MinHash() {}

    @Kernel
    static void sign(
            @GlobalId int function,
            @GlobalId(Axis.Y) int document,
            int[] starts,
            int[] words,
            long[] factors,
            long[] offsets,
            int[][] signatures) {
        long least = PRIME;
        for (int i = starts[document]; i < starts[document + 1]; i++) {
            long hash = (factors[function] * words[i] + offsets[function]) % PRIME;
            if (hash < least) least = hash;
        }
        signatures[document][function] = (int) least;
    }

    private static Problem problem(int n) {
        int functions = Math.min(n + 2, 128);
        int[] starts = new int[n + 1];
        for (int d = 0; d < n; d++) starts[d + 1] = starts[d] + 20 + Inputs.below(1, d, 160);
        return Problem.of(
                Domain.of(functions, n),
                starts,
                Inputs.ints(starts[n], i -> Inputs.below(2, i, 1_000_000)),
                Inputs.longs(functions, f -> 1L + Inputs.below(3, f, (int) PRIME - 1)),
                Inputs.longs(functions, f -> Inputs.below(4, f, (int) PRIME)),
                Output.written(new int[n][functions]));
    }
}
