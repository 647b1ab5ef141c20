package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.GROUP;
import static dev.kernelsmith.algorithms.lists.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.lists.Tiles.TILE;
import static dev.kernelsmith.algorithms.lists.Tiles.blocked;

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
public final class Compaction {
    private interface Copy {
        void element(int from, int to);
    }

    private Compaction() {}

    public static <A> GpuBuffer<A> compact(Gpu gpu, GpuBuffer<A> values, GpuBuffer<boolean[]> keep) {
        try (GpuBuffer<int[]> offsets = allocateOffsets(gpu, keep.length())) {
            findOffsets(gpu, keep, offsets);
            GpuBuffer<A> kept = gpu.allocate(values.type(), offsets.read(offsets.length() - 1, 1)[0]);
            copy(gpu, keep, offsets, values, kept);
            return kept;
        }
    }

    static GpuBuffer<int[]> allocateOffsets(Gpu gpu, int length) {
        return gpu.allocate(int[].class, Tiles.count(length) + 1);
    }

    /** Sets the offsets to the number of kept elements before each tile, followed by the number of all. */
    static void findOffsets(Gpu gpu, GpuBuffer<boolean[]> keep, GpuBuffer<int[]> offsets) {
        new CompactionGpu(gpu).count(Grid.workgroups(offsets.length() - 1), keep, offsets);
        Scans.scan(gpu, false, offsets, offsets);
    }

    static <A> void copy(
            Gpu gpu, GpuBuffer<boolean[]> keep, GpuBuffer<int[]> offsets, GpuBuffer<A> values, GpuBuffer<A> kept) {
        CompactionGpu kernels = new CompactionGpu(gpu);
        Grid grid = Grid.workgroups(offsets.length() - 1);
        switch (Element.of(values)) {
            case INT -> kernels.copyInts(grid, keep, offsets, ints(values), ints(kept));
            case LONG -> kernels.copyLongs(grid, keep, offsets, longs(values), longs(kept));
            case FLOAT -> kernels.copyFloats(grid, keep, offsets, floats(values), floats(kept));
            case DOUBLE -> kernels.copyDoubles(grid, keep, offsets, doubles(values), doubles(kept));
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
        copyTile(lane, group, chosen, keep, offsets, (from, to) -> out[to] = in[from]);
    }

    @Kernel
    static void copyLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) int[] chosen,
            @Pad(0) boolean[] keep,
            int[] offsets,
            long[] in,
            long[] out) {
        copyTile(lane, group, chosen, keep, offsets, (from, to) -> out[to] = in[from]);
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
        copyTile(lane, group, chosen, keep, offsets, (from, to) -> out[to] = in[from]);
    }

    @Kernel
    static void copyDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) int[] chosen,
            @Pad(0) boolean[] keep,
            int[] offsets,
            double[] in,
            double[] out) {
        copyTile(lane, group, chosen, keep, offsets, (from, to) -> out[to] = in[from]);
    }

    /** Lists the indices of the tile's kept elements first, so that neighbouring invocations write neighbouring places. */
    private static void copyTile(int lane, int group, int[] chosen, boolean[] keep, int[] offsets, Copy copy) {
        int choices = choices(lane, group, keep);
        int next = Workgroup.exclusiveSum(Integer.bitCount(choices));
        for (int item = 0; item < ITEMS; item++) {
            if ((choices & (1 << item)) != 0) chosen[next++] = group * TILE + blocked(lane, item);
        }
        Workgroup.barrier();
        int offset = offsets[group];
        for (int i = lane; i < offsets[group + 1] - offset; i += GROUP) copy.element(chosen[i], offset + i);
    }

    /** {@return a bit for each of the invocation's items} */
    static int choices(int lane, int group, boolean[] keep) {
        int choices = 0;
        for (int item = 0; item < ITEMS; item++) choices |= keep[group * TILE + blocked(lane, item)] ? 1 << item : 0;
        return choices;
    }
}
