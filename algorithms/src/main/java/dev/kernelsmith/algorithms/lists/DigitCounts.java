package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Digit.DIGITS;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.RadixPass.ITEMS;
import static dev.kernelsmith.algorithms.lists.RadixPass.TILE;
import static dev.kernelsmith.algorithms.lists.Tiles.GROUP;
import static dev.kernelsmith.algorithms.lists.Tiles.interleaved;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupCount;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** Counts the digits of int or long keys for the passes of a sort. */
final class DigitCounts {
    /** Enough to fill a GPU, and few enough that adding their counts together costs little. */
    private static final int MOST_GROUPS = 2048;

    private static final int ALL = -1;

    private DigitCounts() {}

    /** Adds the counts of all the keys to {@code totals}, which has a row for each of the order's digits. */
    static void ofAll(Gpu gpu, KeyOrder order, GpuBuffer<?> keys, GpuBuffer<int[]> totals) {
        launch(gpu, order, ALL, Tiles.cover(Tiles.cover(keys.length(), TILE), MOST_GROUPS), keys, totals);
    }

    /** Sets {@code counts} for one digit. It has a row for each of that digit's values, and a column for each tile. */
    static void ofTiles(Gpu gpu, KeyOrder order, int digit, GpuBuffer<?> keys, GpuBuffer<int[]> counts) {
        launch(gpu, order, digit, 1, keys, counts);
    }

    private static void launch(
            Gpu gpu, KeyOrder order, int only, int span, GpuBuffer<?> keys, GpuBuffer<int[]> counts) {
        Grid grid = Grid.workgroups(Tiles.cover(keys.length(), span * TILE));
        if (Element.of(keys).isWide()) new DigitCountsGpu(gpu).ofLongs(grid, order, only, span, longs(keys), counts);
        else new DigitCountsGpu(gpu).ofInts(grid, order, only, span, ints(keys), counts);
    }

    @Kernel(boundsChecks = false)
    static void ofInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int groups,
            @Shared(Integer.BYTES * DIGITS) int[] own,
            KeyOrder order,
            int only,
            int span,
            int[] keys,
            int[] counts) {
        count(lane, group, groups, own, order, only, span, new Words.OfInts(keys), counts);
    }

    @Kernel(boundsChecks = false)
    static void ofLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int groups,
            @Shared(Long.BYTES * DIGITS) int[] own,
            KeyOrder order,
            int only,
            int span,
            long[] keys,
            int[] counts) {
        count(lane, group, groups, own, order, only, span, new Words.OfLongs(keys), counts);
    }

    /** Counts the bytes as they are, and turns them into digits only at the end. */
    private static void count(
            int lane, int group, int groups, int[] own, KeyOrder order, int only, int span, Words keys, int[] counts) {
        int from = only == ALL ? 0 : only;
        int to = only == ALL ? order.digits() : only + 1;
        int end = Math.min((group + 1) * span, Tiles.cover(keys.length(), TILE));
        for (int tile = group * span; tile < end; tile++) {
            int start = tile * TILE;
            if (Tiles.isWhole(start, TILE, keys.length())) {
                // All loads come before the first atomic, so that they are in flight together.
                int[] low = new int[ITEMS];
                int[] high = new int[ITEMS];
                for (int item = 0; item < ITEMS; item++) {
                    low[item] = keys.low(start + interleaved(lane, item));
                    high[item] = keys.high(start + interleaved(lane, item));
                }
                for (int index = from; index < to; index++) {
                    for (int item = 0; item < ITEMS; item++) add(own, index, keys.isWide(), low[item], high[item]);
                }
            } else {
                for (int i = lane; i < (keys.length() - start) * (to - from); i += GROUP) {
                    int at = start + i / (to - from);
                    add(own, from + i % (to - from), keys.isWide(), keys.low(at), keys.high(at));
                }
            }
        }
        Workgroup.barrier();
        for (int index = from; index < to; index++) {
            Digit digit = order.digit(index);
            // Bytes that differ only in bits that do not count have one digit.
            int mask = digit.mask() & (DIGITS - 1);
            int count = 0;
            for (int bits = digit.ofByte(lane); lane <= mask && bits < DIGITS; bits += mask + 1)
                count += own[index * DIGITS + bits];
            if (only != ALL) counts[lane * groups + group] = count;
            else if (count != 0) Atomics.add(counts, index * DIGITS + lane, count);
        }
    }

    private static void add(int[] own, int index, boolean isWide, int low, int high) {
        int row = index & (own.length / DIGITS - 1);
        Atomics.add(own, row * DIGITS + new Digit(index, 0, DIGITS - 1).of(isWide, low, high), 1);
    }
}
