package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.Tiles.GROUP;
import static dev.kernelsmith.algorithms.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.Tiles.TILE;
import static dev.kernelsmith.algorithms.Tiles.blocked;
import static dev.kernelsmith.algorithms.Tiles.interleaved;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupCount;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/**
 * Prefix sums in three launches. The first sums each tile, and the second each block of {@code GROUP} tiles, into one
 * array. In the third a tile adds up the blocks and tiles before it, and scans itself from there.
 */
final class Scans {
    /** Odd, so that invocations which each write their own run of shared memory use different banks. */
    private static final int PITCH = ITEMS + 1;

    private Scans() {}

    /** {@return the length of the array of sums that a scan of this length needs} */
    static int sumsFor(int length) {
        return Tiles.count(length) + Tiles.count(length) / GROUP;
    }

    static void ofInts(Gpu gpu, boolean inclusive, GpuBuffer<int[]> in, GpuBuffer<int[]> out) {
        Require.length("sums", out, Require.lengthOf("values", in));
        try (GpuBuffer<int[]> sums = gpu.allocate(int[].class, sumsFor(in.length()))) {
            ofInts(gpu, inclusive, sourceFor(in, out), out, sums);
        }
    }

    static void ofInts(Gpu gpu, boolean inclusive, GpuBuffer<int[]> in, GpuBuffer<int[]> out, GpuBuffer<int[]> sums) {
        // Nothing comes after the last tile, so its sum is not needed.
        int tiles = Tiles.count(in.length());
        new ReductionsGpu(gpu).sumInts(Grid.workgroups(tiles - 1), 1, in, sums);
        new ScansGpu(gpu).blocksOfInts(Grid.workgroups((tiles - 1) / GROUP), tiles, sums);
        new ScansGpu(gpu).scanInts(Grid.workgroups(tiles), inclusive, sums, in, out);
    }

    static void ofFloats(Gpu gpu, boolean inclusive, GpuBuffer<float[]> values, GpuBuffer<float[]> out) {
        Require.length("sums", out, Require.lengthOf("values", values));
        try (GpuBuffer<float[]> sums = gpu.allocate(float[].class, sumsFor(values.length()))) {
            GpuBuffer<float[]> in = sourceFor(values, out);
            int tiles = Tiles.count(in.length());
            new ReductionsGpu(gpu).sumFloats(Grid.workgroups(tiles - 1), 1, in, sums);
            new ScansGpu(gpu).blocksOfFloats(Grid.workgroups((tiles - 1) / GROUP), tiles, sums);
            new ScansGpu(gpu).scanFloats(Grid.workgroups(tiles), inclusive, sums, in, out);
        }
    }

    /** Tiles would race on slices that overlap in part, so their values are moved first and scanned in place. */
    private static <A> GpuBuffer<A> sourceFor(GpuBuffer<A> values, GpuBuffer<A> out) {
        if (values == out || !values.overlaps(out)) return values;
        values.copyTo(out);
        return out;
    }

    @Kernel
    static void blocksOfInts(@LocalId int lane, @WorkgroupId int block, int tiles, int[] sums) {
        int sum = Workgroup.sum(sums[block * GROUP + lane]);
        if (lane == 0) sums[tiles + block] = sum;
    }

    @Kernel
    static void scanInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int tiles,
            @Shared(GROUP * PITCH) int[] tile,
            boolean inclusive,
            int[] sums,
            @Pad(0) int[] in,
            int[] out) {
        int start = group * TILE;
        int[] own = new int[ITEMS];
        for (int item = 0; item < ITEMS; item++) own[item] = in[start + blocked(lane, item)];
        int earlier = lane < group % GROUP ? sums[group - group % GROUP + lane] : 0;
        for (int block = lane; block < group / GROUP; block += GROUP) earlier += sums[tiles + block];
        int offset = Workgroup.sum(earlier);

        int sum = 0;
        for (int value : own) sum += value;
        int before = Workgroup.exclusiveSum(sum);
        for (int item = 0; item < ITEMS; item++) {
            tile[lane * PITCH + item] = inclusive ? before + own[item] : before;
            before += own[item];
        }
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++) {
            int place = interleaved(lane, item);
            if (place < out.length - start) out[start + place] = offset + tile[place + place / ITEMS];
        }
    }

    @Kernel
    static void blocksOfFloats(@LocalId int lane, @WorkgroupId int block, int tiles, float[] sums) {
        float sum = Workgroup.sum(sums[block * GROUP + lane]);
        if (lane == 0) sums[tiles + block] = sum;
    }

    @Kernel
    static void scanFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int tiles,
            @Shared(GROUP * PITCH) float[] tile,
            boolean inclusive,
            float[] sums,
            @Pad(0) float[] in,
            float[] out) {
        int start = group * TILE;
        float[] own = new float[ITEMS];
        for (int item = 0; item < ITEMS; item++) own[item] = in[start + blocked(lane, item)];
        float earlier = lane < group % GROUP ? sums[group - group % GROUP + lane] : 0;
        for (int block = lane; block < group / GROUP; block += GROUP) earlier += sums[tiles + block];
        float offset = Workgroup.sum(earlier);

        float sum = 0;
        for (float value : own) sum += value;
        float before = Workgroup.exclusiveSum(sum);
        for (int item = 0; item < ITEMS; item++) {
            tile[lane * PITCH + item] = inclusive ? before + own[item] : before;
            before += own[item];
        }
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++) {
            int place = interleaved(lane, item);
            if (place < out.length - start) out[start + place] = offset + tile[place + place / ITEMS];
        }
    }
}
