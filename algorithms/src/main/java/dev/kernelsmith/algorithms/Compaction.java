package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.Tiles.GROUP;
import static dev.kernelsmith.algorithms.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.Tiles.TILE;
import static dev.kernelsmith.algorithms.Tiles.blocked;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** Counts what each tile keeps, scans the counts, and has each tile copy its chosen elements to its offset. */
final class Compaction {
    /** The launcher of a copying kernel. */
    interface Copy<A> {
        void launch(Grid grid, GpuBuffer<boolean[]> keep, GpuBuffer<int[]> offsets, GpuBuffer<A> in, GpuBuffer<A> out);
    }

    private Compaction() {}

    static <A> GpuBuffer<A> compact(
            Gpu gpu, Class<A> type, Copy<A> copy, GpuBuffer<A> values, GpuBuffer<boolean[]> keep) {
        Require.length("keep", keep, Require.lengthOf("values", values));
        int tiles = Tiles.count(values.length());
        try (GpuBuffer<int[]> offsets = gpu.allocate(int[].class, tiles + 1)) {
            new CompactionGpu(gpu).count(Grid.workgroups(tiles), keep, offsets);
            Scans.ofInts(gpu, false, offsets, offsets);
            GpuBuffer<A> kept = gpu.allocate(type, offsets.read(tiles, 1)[0]);
            copy.launch(Grid.workgroups(tiles), keep, offsets, values, kept);
            return kept;
        }
    }

    @Kernel
    static void count(@LocalId int lane, @WorkgroupId int group, @Pad(0) boolean[] keep, int[] counts) {
        int count = Workgroup.sum(Integer.bitCount(choices(lane, group, keep)));
        if (lane == 0) counts[group] = count;
    }

    @Kernel
    static void copyInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) int[] chosen,
            @Pad(0) boolean[] keep,
            int[] offsets,
            int[] in,
            int[] out) {
        choose(lane, group, keep, chosen);
        int offset = offsets[group];
        for (int i = lane; i < offsets[group + 1] - offset; i += GROUP) out[offset + i] = in[chosen[i]];
    }

    @Kernel
    static void copyFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) int[] chosen,
            @Pad(0) boolean[] keep,
            int[] offsets,
            float[] in,
            float[] out) {
        choose(lane, group, keep, chosen);
        int offset = offsets[group];
        for (int i = lane; i < offsets[group + 1] - offset; i += GROUP) out[offset + i] = in[chosen[i]];
    }

    /** Lists the indices of the tile's kept elements, in order. */
    private static void choose(int lane, int group, boolean[] keep, int[] chosen) {
        int choices = choices(lane, group, keep);
        int next = Workgroup.exclusiveSum(Integer.bitCount(choices));
        for (int item = 0; item < ITEMS; item++) {
            if ((choices & (1 << item)) != 0) chosen[next++] = group * TILE + blocked(lane, item);
        }
        Workgroup.barrier();
    }

    /** {@return a bit for each of the invocation's items} */
    private static int choices(int lane, int group, boolean[] keep) {
        int choices = 0;
        for (int item = 0; item < ITEMS; item++) choices |= keep[group * TILE + blocked(lane, item)] ? 1 << item : 0;
        return choices;
    }
}
