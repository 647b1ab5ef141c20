package dev.kernelsmith.benchmarks.rows.heldout;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Looks up keys in a B+ tree. An entry holds the least key below it, and a child or, in a leaf, a value. */
final class HeldOut5 {
    private static final int ORDER = 16;

    private static final String CUDA = """
            const int ORDER = 16;

            extern "C" __global__ void kernel(
                    int root, int height, const int* __restrict__ sizes, const int* __restrict__ keys,
                    const int* __restrict__ links, const int* __restrict__ queries, int* __restrict__ answers,
                    int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                int wanted = queries[i];
                int node = root;
                for (int level = 1; level < height; level++) {
                    int slot = 0;
                    while (slot + 1 < sizes[node] && keys[node * ORDER + slot + 1] <= wanted) slot++;
                    node = links[node * ORDER + slot];
                }
                int answer = -1;
                for (int slot = 0; slot < sizes[node]; slot++) {
                    if (keys[node * ORDER + slot] == wanted) {
                        answer = links[node * ORDER + slot];
                        break;
                    }
                }
                answers[i] = answer;
            }
            """;

    static final Row ROW = KernelPair.row("held-out-5", HeldOut5.class, CUDA, 3_000_000, 900, HeldOut5::problem);

    private HeldOut5() {}

    @Kernel
    static void compute(
            @GlobalId int i,
            int root,
            int height,
            int[] sizes,
            int[][] keys,
            int[][] links,
            int[] queries,
            int[] answers) {
        int wanted = queries[i];
        int node = root;
        for (int level = 1; level < height; level++) {
            int slot = 0;
            while (slot + 1 < sizes[node] && keys[node][slot + 1] <= wanted) slot++;
            node = links[node][slot];
        }
        int answer = -1;
        for (int slot = 0; slot < sizes[node]; slot++) {
            if (keys[node][slot] == wanted) {
                answer = links[node][slot];
                break;
            }
        }
        answers[i] = answer;
    }

    private record Entry(int key, int link) {}

    private static Problem problem(int n) {
        int stored = n / 3 + 1;
        List<Entry> level = IntStream.range(0, stored)
                .mapToObj(i -> new Entry(2 * i + Inputs.below(1, i, 2), Inputs.below(2, i, 1_000_000)))
                .toList();
        List<List<Entry>> nodes = new ArrayList<>();
        int height = 0;
        do {
            level = addNodes(level, nodes);
            height++;
        } while (level.size() > 1);
        int[][] keys = new int[nodes.size()][ORDER];
        int[][] links = new int[nodes.size()][ORDER];
        for (int node = 0; node < nodes.size(); node++) {
            List<Entry> entries = nodes.get(node);
            for (int slot = 0; slot < entries.size(); slot++) {
                keys[node][slot] = entries.get(slot).key();
                links[node][slot] = entries.get(slot).link();
            }
        }
        return Problem.of(
                Domain.of(n),
                level.get(0).link(),
                height,
                Inputs.ints(nodes.size(), node -> nodes.get(node).size()),
                keys,
                links,
                Inputs.ints(n, i -> Inputs.below(4, i, 2 * stored)),
                Output.written(new int[n]));
    }

    /** Shares a level's entries among new nodes that are half full to full, and returns the entries of the level above. */
    private static List<Entry> addNodes(List<Entry> level, List<List<Entry>> nodes) {
        List<Entry> above = new ArrayList<>();
        int from = 0;
        while (from < level.size()) {
            int to = Math.min(level.size(), from + ORDER - Inputs.below(3, nodes.size(), ORDER / 2 + 1));
            above.add(new Entry(level.get(from).key(), nodes.size()));
            nodes.add(level.subList(from, to));
            from = to;
        }
        return above;
    }
}
