package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Tiles.GROUP;
import static dev.kernelsmith.algorithms.lists.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.lists.Tiles.TILE;
import static dev.kernelsmith.algorithms.lists.Tiles.striped;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.IntUnaryOperator;

/** Each workgroup counts several tiles in shared memory, then adds its counts. More bins than fit are counted directly. */
public final class Histograms {
    private static final int SHARED_BINS = 2048;
    private static final int TILES_A_GROUP = 8;

    private interface Launch {
        void run(HistogramsGpu kernels, Grid grid, GpuBuffer<int[]> counts);
    }

    private Histograms() {}

    public static void ofInts(Gpu gpu, GpuBuffer<int[]> values, GpuBuffer<int[]> counts) {
        replace(gpu, values, counts, (kernels, grid, fresh) -> kernels.countInts(grid, values, fresh));
    }

    public static void ofLongs(Gpu gpu, GpuBuffer<long[]> values, GpuBuffer<int[]> counts) {
        replace(gpu, values, counts, (kernels, grid, fresh) -> kernels.countLongs(grid, values, fresh));
    }

    /** The scale is the number of bins in a unit. */
    public static void ofFloats(
            Gpu gpu, GpuBuffer<float[]> values, float low, float high, float scale, GpuBuffer<int[]> counts) {
        replace(
                gpu,
                values,
                counts,
                (kernels, grid, fresh) -> kernels.countFloats(grid, low, high, scale, values, fresh));
    }

    /** The scale is the number of bins in a unit. */
    public static void ofDoubles(
            Gpu gpu, GpuBuffer<double[]> values, double low, double high, double scale, GpuBuffer<int[]> counts) {
        replace(
                gpu,
                values,
                counts,
                (kernels, grid, fresh) -> kernels.countDoubles(grid, low, high, scale, values, fresh));
    }

    private static void replace(Gpu gpu, GpuBuffer<?> values, GpuBuffer<int[]> counts, Launch launch) {
        try (GpuBuffer<int[]> fresh = gpu.allocate(int[].class, counts.length())) {
            launch.run(
                    new HistogramsGpu(gpu), Grid.workgroups(Tiles.cover(values.length(), TILES_A_GROUP * TILE)), fresh);
            fresh.copyTo(counts);
        }
    }

    @Kernel
    static void countInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(SHARED_BINS) int[] own,
            @Pad(-1) int[] in,
            int[] counts) {
        count(lane, group, in.length, i -> in[i], own, counts);
    }

    @Kernel
    static void countLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(SHARED_BINS) int[] own,
            @Pad(-1) long[] in,
            int[] counts) {
        count(lane, group, in.length, i -> bin(in[i]), own, counts);
    }

    @Kernel(exactFloats = true)
    static void countFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(SHARED_BINS) int[] own,
            float low,
            float high,
            float scale,
            @Pad(Float.NaN) float[] in,
            int[] counts) {
        count(lane, group, in.length, i -> bin(in[i], low, high, scale, counts.length), own, counts);
    }

    @Kernel(exactFloats = true)
    static void countDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(SHARED_BINS) int[] own,
            double low,
            double high,
            double scale,
            @Pad(Double.NaN) double[] in,
            int[] counts) {
        count(lane, group, in.length, i -> bin(in[i], low, high, scale, counts.length), own, counts);
    }

    private static int bin(long value) {
        return value == (int) value ? (int) value : -1;
    }

    private static int bin(float value, float low, float high, float scale, int bins) {
        return value >= low && value <= high ? Math.min((int) ((value - low) * scale), bins - 1) : -1;
    }

    private static int bin(double value, double low, double high, double scale, int bins) {
        return value >= low && value <= high ? Math.min((int) ((value - low) * scale), bins - 1) : -1;
    }

    private static void count(int lane, int group, int length, IntUnaryOperator binAt, int[] own, int[] counts) {
        boolean fits = counts.length <= SHARED_BINS;
        int end = Tiles.end(group, TILES_A_GROUP, length);
        for (int tile = group * TILES_A_GROUP; tile < end; tile++) {
            int start = tile * TILE;
            // All loads come before the first atomic, so that they are in flight together.
            int[] bins = new int[ITEMS];
            for (int item = 0; item < ITEMS; item++) bins[item] = binAt.applyAsInt(start + striped(lane, item));
            if (fits) add(bins, counts.length, own);
            else add(bins, counts.length, counts);
        }
        Workgroup.barrier();
        for (int bin = lane; fits && bin < counts.length; bin += GROUP) {
            if (own[bin] != 0) Atomics.add(counts, bin, own[bin]);
        }
    }

    private static void add(int[] bins, int limit, int[] counts) {
        for (int bin : bins) {
            if (bin >= 0 && bin < limit) Atomics.add(counts, bin, 1);
        }
    }
}
