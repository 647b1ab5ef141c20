package dev.kernelsmith.benchmarks.rows.plain.discrete;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The 64-bit FNV-1a hash of each of many strings of bytes. */
final class Fnv {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    const int* __restrict__ starts, const unsigned char* __restrict__ text,
                    unsigned long long* __restrict__ hashes, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                unsigned long long hash = 0xcbf29ce484222325ULL;
                for (int at = starts[i]; at < starts[i + 1]; at++) hash = (hash ^ text[at]) * 0x100000001b3ULL;
                hashes[i] = hash;
            }
            """;

    static final Row ROW = KernelPair.row("fnv-hash", Fnv.class, CUDA, 1 << 22, 300, Fnv::problem);

    private Fnv() {}

    @Kernel
    static void hash(@GlobalId int i, int[] starts, byte[] text, long[] hashes) {
        long hash = 0xcbf29ce484222325L;
        for (int at = starts[i]; at < starts[i + 1]; at++) hash = (hash ^ (text[at] & 0xff)) * 0x100000001b3L;
        hashes[i] = hash;
    }

    private static Problem problem(int n) {
        int[] starts = Inputs.ints(n + 1, i -> 40 * i + Inputs.below(1, i, 24));
        return Problem.of(Domain.of(n), starts, Inputs.bytes(2, starts[n], 0, 255), Output.written(new long[n]));
    }
}
