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

/** Counts the pairs of neighbouring characters in a text, with int atomics. */
final class Bigrams {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    const unsigned char* __restrict__ text, int* __restrict__ counts, int pairs) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i < pairs) atomicAdd(&counts[text[i] * 256 + text[i + 1]], 1);
            }
            """;

    static final Row ROW = KernelPair.row("bigrams", Bigrams.class, CUDA, 1 << 24, 1001, Bigrams::problem);

    private Bigrams() {}

    @Kernel
    static void count(@GlobalId int i, byte[] text, int[] counts) {
        Atomics.add(counts, (text[i] & 0xff) * 256 + (text[i + 1] & 0xff), 1);
    }

    private static Problem problem(int n) {
        return Problem.of(Domain.of(n), Inputs.bytes(1, n + 1, ' ', '~'), Output.summed(new int[256 * 256]));
    }
}
