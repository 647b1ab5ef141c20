package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.lists.Tiles.TILE;
import static dev.kernelsmith.algorithms.lists.Tiles.blocked;
import static dev.kernelsmith.algorithms.lists.Tiles.interleaved;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** The runs of equal neighbours in a list of int or long keys. It holds where they end, until it is closed. */
public final class Runs<K> implements AutoCloseable {
    private final Gpu gpu;
    private final GpuBuffer<K> keys;
    private final GpuBuffer<boolean[]> ends;

    /** The runs that end before each tile, and then all. */
    private final GpuBuffer<int[]> offsets;

    public Runs(Gpu gpu, GpuBuffer<K> keys) {
        this.gpu = gpu;
        this.keys = keys;
        ends = gpu.allocate(boolean[].class, keys.length());
        offsets = Compaction.allocateOffsets(gpu, keys.length());
        Grid grid = Grid.of(keys.length());
        if (Element.of(keys).isWide()) new RunsGpu(gpu).endsOfLongs(grid, longs(keys), ends);
        else new RunsGpu(gpu).endsOfInts(grid, ints(keys), ends);
        Compaction.findOffsets(gpu, ends, offsets);
    }

    /** {@return the number of runs} It waits. */
    public int count() {
        return offsets.read(offsets.length() - 1, 1)[0];
    }

    public void copyCountTo(GpuBuffer<int[]> count) {
        offsets.copyTo(offsets.length() - 1, count, 0, 1);
    }

    /** Gives each run's key to {@code runKeys}, and its combined values to {@code results}. */
    public <A> void reduce(Operator operator, GpuBuffer<A> values, GpuBuffer<K> runKeys, GpuBuffer<A> results) {
        try (GpuBuffer<int[]> runs = gpu.allocate(int[].class, keys.length())) {
            new RunsGpu(gpu).number(Grid.workgroups(offsets.length() - 1), ends, offsets, runs);
            Compaction.copy(gpu, ends, offsets, keys, runKeys);
            RunReductions.reduce(gpu, operator, false, runs, values, results);
        }
    }

    @Override
    public void close() {
        offsets.close();
        ends.close();
    }

    @Kernel
    static void endsOfInts(@GlobalId int i, int[] keys, boolean[] ends) {
        int last = keys.length - 1;
        ends[i] = keys[i] != keys[Math.min(i + 1, last)] || i == last;
    }

    @Kernel
    static void endsOfLongs(@GlobalId int i, long[] keys, boolean[] ends) {
        int last = keys.length - 1;
        ends[i] = keys[i] != keys[Math.min(i + 1, last)] || i == last;
    }

    /** Gives each key the number of its run. */
    @Kernel
    static void number(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) int[] local,
            @Pad(0) boolean[] ends,
            int[] offsets,
            int[] runs) {
        int own = Compaction.choices(lane, group, ends);
        int first = offsets[group] + Workgroup.exclusiveSum(Integer.bitCount(own));
        for (int item = 0; item < ITEMS; item++)
            local[blocked(lane, item)] = first + Integer.bitCount(own & ((1 << item) - 1));
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++) {
            int place = interleaved(lane, item);
            if (place < runs.length - group * TILE) runs[group * TILE + place] = local[place];
        }
    }
}
