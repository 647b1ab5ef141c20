package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.Tiles.GROUP;
import static dev.kernelsmith.algorithms.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.Tiles.TILE;
import static dev.kernelsmith.algorithms.Tiles.striped;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import java.util.function.IntUnaryOperator;

/** Each workgroup counts several tiles in shared memory, then adds its counts. More bins than fit are counted directly. */
final class Histograms {
    private static final int SHARED_BINS = 2048;
    private static final int TILES_A_GROUP = 8;

    private Histograms() {}

    static Grid grid(int length) {
        return Grid.workgroups(Tiles.cover(length, TILES_A_GROUP * TILE));
    }

    @Kernel
    static void ofInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(SHARED_BINS) int[] own,
            @Pad(-1) int[] in,
            int[] counts) {
        count(lane, group, i -> in[i], own, counts);
    }

    @Kernel(exactFloats = true)
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(SHARED_BINS) int[] own,
            float low,
            float high,
            float scale,
            @Pad(Float.NaN) float[] in,
            int[] counts) {
        count(lane, group, i -> bin(in[i], low, high, scale, counts.length), own, counts);
    }

    private static int bin(float value, float low, float high, float scale, int bins) {
        return value >= low && value <= high ? Math.min((int) ((value - low) * scale), bins - 1) : -1;
    }

    private static void count(int lane, int group, IntUnaryOperator binAt, int[] own, int[] counts) {
        boolean fits = counts.length <= SHARED_BINS;
        for (int tile = 0; tile < TILES_A_GROUP; tile++) {
            int start = (group * TILES_A_GROUP + tile) * TILE;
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
