package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.Tiles.TILE;
import static dev.kernelsmith.algorithms.Tiles.blocked;
import static dev.kernelsmith.algorithms.Tiles.striped;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** Prefix sums in three steps: the sum of each tile, a scan of those sums, and a scan of each tile from its offset. */
final class Scans {
    private interface Step<A> {
        void launch(Grid grid, boolean inclusive, GpuBuffer<A> offsets, GpuBuffer<A> in, GpuBuffer<A> out);
    }

    private record Scan<A>(Gpu gpu, Class<A> type, Reductions.Step<A> sum, Step<A> step) {
        void run(boolean inclusive, GpuBuffer<A> in, GpuBuffer<A> out) {
            int tiles = Tiles.count(in.length());
            try (GpuBuffer<A> offsets = gpu.allocate(type, tiles)) {
                if (tiles > 1) {
                    sum.launch(Grid.workgroups(tiles), in, offsets);
                    run(false, offsets, offsets);
                }
                step.launch(Grid.workgroups(tiles), inclusive, offsets, in, out);
            }
        }
    }

    private Scans() {}

    static void ofInts(Gpu gpu, boolean inclusive, GpuBuffer<int[]> in, GpuBuffer<int[]> out) {
        Require.length("sums", out, Require.lengthOf("values", in));
        new Scan<>(gpu, int[].class, new ReductionsGpu(gpu)::sumInts, new ScansGpu(gpu)::scanInts)
                .run(inclusive, in, out);
    }

    static void ofFloats(Gpu gpu, boolean inclusive, GpuBuffer<float[]> in, GpuBuffer<float[]> out) {
        Require.length("sums", out, Require.lengthOf("values", in));
        new Scan<>(gpu, float[].class, new ReductionsGpu(gpu)::sumFloats, new ScansGpu(gpu)::scanFloats)
                .run(inclusive, in, out);
    }

    @Kernel
    static void scanInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) int[] tile,
            boolean inclusive,
            int[] offsets,
            @Pad(0) int[] in,
            int[] out) {
        int start = group * TILE;
        for (int item = 0; item < ITEMS; item++) tile[striped(lane, item)] = in[start + striped(lane, item)];
        Workgroup.barrier();
        int own = 0;
        for (int item = 0; item < ITEMS; item++) own += tile[blocked(lane, item)];
        int before = offsets[group] + Workgroup.exclusiveSum(own);
        for (int item = 0; item < ITEMS; item++) {
            int after = before + tile[blocked(lane, item)];
            tile[blocked(lane, item)] = inclusive ? after : before;
            before = after;
        }
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++) {
            int place = striped(lane, item);
            if (place < out.length - start) out[start + place] = tile[place];
        }
    }

    @Kernel
    static void scanFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) float[] tile,
            boolean inclusive,
            float[] offsets,
            @Pad(0) float[] in,
            float[] out) {
        int start = group * TILE;
        for (int item = 0; item < ITEMS; item++) tile[striped(lane, item)] = in[start + striped(lane, item)];
        Workgroup.barrier();
        float own = 0;
        for (int item = 0; item < ITEMS; item++) own += tile[blocked(lane, item)];
        float before = Workgroup.exclusiveSum(own);
        // The offset can dwarf the tile's elements, so it is added last, and rounds once.
        float offset = offsets[group];
        for (int item = 0; item < ITEMS; item++) {
            float after = before + tile[blocked(lane, item)];
            tile[blocked(lane, item)] = inclusive ? after : before;
            before = after;
        }
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++) {
            int place = striped(lane, item);
            if (place < out.length - start) out[start + place] = offset + tile[place];
        }
    }
}
