package dev.kernelsmith.benchmarks.rows.plain.discrete;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** Looks up long keys in a table with open addressing, whose size is no power of two. */
final class HashJoin {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int slots, const long long* __restrict__ table, const int* __restrict__ values,
                    const long long* __restrict__ keys, int* __restrict__ found, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                long long key = keys[i];
                int slot = (int) ((long long) (key * 0x9E3779B97F4A7C15ULL >> 16) % slots);
                while (table[slot] != key && table[slot] != 0) slot = (slot + 1) % slots;
                found[i] = table[slot] == key ? values[slot] : -1;
            }
            """;

    static final Row ROW = KernelPair.row("hash-join", HashJoin.class, CUDA, 1 << 23, 400, HashJoin::problem);

    private HashJoin() {}

    @Kernel
    static void lookUp(@GlobalId int i, int slots, long[] table, int[] values, long[] keys, int[] found) {
        long key = keys[i];
        int slot = slotOf(key, slots, table);
        found[i] = table[slot] == key ? values[slot] : -1;
    }

    /** The slot that holds the key, or else the empty one where it belongs. */
    private static int slotOf(long key, int slots, long[] table) {
        int slot = (int) (((key * 0x9E3779B97F4A7C15L) >>> 16) % slots);
        while (table[slot] != key && table[slot] != 0) slot = (slot + 1) % slots;
        return slot;
    }

    private static Problem problem(int n) {
        int entries = n / 16 + 1;
        long[] table = new long[2 * entries + 1];
        for (int entry = 0; entry < entries; entry++) table[slotOf(key(entry), table.length, table)] = key(entry);
        // Half of the keys are in the table.
        long[] keys = Inputs.longs(n, i -> key(Inputs.below(1, i, 2 * entries)));
        return Problem.of(
                Domain.of(n), table.length, table, Data.ints(2, table.length), keys, Output.written(new int[n]));
    }

    private static long key(int entry) {
        return ((long) Data.intAt(3, entry) << 32) + entry + 1;
    }
}
