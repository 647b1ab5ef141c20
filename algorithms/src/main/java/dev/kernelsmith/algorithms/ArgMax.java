package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.Tiles.TILE;
import static dev.kernelsmith.algorithms.Tiles.striped;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.IntUnaryOperator;

/** Finds each tile's greatest key and its first index, and repeats that on the winners. Padding loses every tie. */
final class ArgMax {
    /** The launcher of a round. */
    interface Round {
        void launch(Grid grid, GpuBuffer<int[]> bestKeys, GpuBuffer<int[]> bestIndices);
    }

    private ArgMax() {}

    static void find(Gpu gpu, int length, Round round, GpuBuffer<int[]> result) {
        int tiles = Tiles.count(length);
        try (GpuBuffer<int[]> keys = gpu.allocate(int[].class, tiles)) {
            if (tiles == 1) {
                round.launch(Grid.workgroups(1), keys, result);
                return;
            }
            try (GpuBuffer<int[]> indices = gpu.allocate(int[].class, tiles)) {
                round.launch(Grid.workgroups(tiles), keys, indices);
                Round next = (grid, bestKeys, bestIndices) ->
                        new ArgMaxGpu(gpu).ofWinners(grid, keys, indices, bestKeys, bestIndices);
                find(gpu, tiles, next, result);
            }
        }
    }

    @Kernel
    static void ofInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @Pad(Integer.MIN_VALUE) int[] in,
            int[] bestKeys,
            int[] bestIndices) {
        int index = bestOfTile(lane, group, i -> in[i], bestKeys);
        if (lane == 0) bestIndices[group] = index;
    }

    @Kernel
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Pad(Float.NEGATIVE_INFINITY) float[] in,
            int[] bestKeys,
            int[] bestIndices) {
        int index = bestOfTile(lane, group, i -> FloatOrder.key(in[i]), bestKeys);
        if (lane == 0) bestIndices[group] = index;
    }

    @Kernel
    static void ofWinners(
            @LocalId int lane,
            @WorkgroupId int group,
            @Pad(Integer.MIN_VALUE) int[] keys,
            int[] indices,
            int[] bestKeys,
            int[] bestIndices) {
        int winner = bestOfTile(lane, group, i -> keys[i], bestKeys);
        if (lane == 0) bestIndices[group] = indices[winner];
    }

    private static int bestOfTile(int lane, int group, IntUnaryOperator keyAt, int[] bestKeys) {
        int best = Integer.MIN_VALUE;
        int place = striped(lane, 0);
        for (int item = 0; item < ITEMS; item++) {
            int key = keyAt.applyAsInt(group * TILE + striped(lane, item));
            if (key > best) {
                best = key;
                place = striped(lane, item);
            }
        }
        int greatest = Workgroup.max(best);
        if (lane == 0) bestKeys[group] = greatest;
        return group * TILE + Workgroup.min(best == greatest ? place : TILE);
    }
}
