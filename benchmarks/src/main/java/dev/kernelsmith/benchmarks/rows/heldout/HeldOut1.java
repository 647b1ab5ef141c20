package dev.kernelsmith.benchmarks.rows.heldout;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;
import dev.kernelsmith.intrinsic.Atomics;

/** Sets the bits of a Bloom filter for each of many long keys. */
final class HeldOut1 {
    private static final int PROBES = 7;

    private static final String CUDA = """
            const int PROBES = 7;

            __device__ unsigned long long mix(unsigned long long value) {
                value = (value ^ (value >> 33)) * 0xff51afd7ed558ccdULL;
                value = (value ^ (value >> 33)) * 0xc4ceb9fe1a85ec53ULL;
                return value ^ (value >> 33);
            }

            extern "C" __global__ void kernel(
                    int bits, const long long* __restrict__ keys, int* __restrict__ filter, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                unsigned long long hash = mix(keys[i]);
                unsigned long long stride = mix(hash);
                for (int probe = 0; probe < PROBES; probe++) {
                    int bit = (int) ((long long) (hash >> 1) % bits);
                    atomicOr(&filter[bit / 32], 1 << (bit % 32));
                    hash += stride;
                }
            }
            """;

    static final Row ROW = KernelPair.row("held-out-1", HeldOut1.class, CUDA, 4_000_000, 300, HeldOut1::problem);

    private HeldOut1() {}

    static long mix(long value) {
        value = (value ^ (value >>> 33)) * 0xff51afd7ed558ccdL;
        value = (value ^ (value >>> 33)) * 0xc4ceb9fe1a85ec53L;
        return value ^ (value >>> 33);
    }

    @Kernel
    static void compute(@GlobalId int i, int bits, long[] keys, int[] filter) {
        long hash = mix(keys[i]);
        long stride = mix(hash);
        for (int probe = 0; probe < PROBES; probe++) {
            int bit = (int) ((hash >>> 1) % bits);
            Atomics.or(filter, bit / 32, 1 << (bit % 32));
            hash += stride;
        }
    }

    private static Problem problem(int n) {
        int bits = 10 * n + 1;
        long[] keys = Inputs.longs(n, i -> ((long) Data.intAt(1, i) << 32) + Data.intAt(2, i));
        return Problem.of(Domain.of(n), bits, keys, Output.combined(new int[(bits + 31) / 32]));
    }
}
