package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.lists.Tiles.TILE;
import static dev.kernelsmith.algorithms.lists.Tiles.interleaved;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.IntFunction;

/** Finds each span's greatest element and its first index, and then the first of the greatest among those winners. */
public final class ArgMax {
    /** A winner is its key's two words and its index. */
    private static final int WINNER = 3;

    /** A key of two signed words, of which the major matters more. */
    private record Best(int major, int minor, int index) {}

    private ArgMax() {}

    public static void find(Gpu gpu, GpuBuffer<?> values, GpuBuffer<int[]> result) {
        int spans = Tiles.spans(values.length());
        // One launch could not take a result that is a slice of the values.
        if (spans == 1 && !values.overlaps(result)) {
            launch(gpu, values, result);
            return;
        }
        try (GpuBuffer<int[]> winners = gpu.allocate(int[].class, WINNER * spans)) {
            launch(gpu, values, winners);
            new ArgMaxGpu(gpu).ofWinners(Grid.workgroups(1), winners, result);
        }
    }

    private static void launch(Gpu gpu, GpuBuffer<?> values, GpuBuffer<int[]> winners) {
        ArgMaxGpu kernels = new ArgMaxGpu(gpu);
        Grid grid = Grid.workgroups(Tiles.spans(values.length()));
        int span = Tiles.span(values.length());
        switch (Element.of(values)) {
            case INT -> kernels.ofInts(grid, span, ints(values), winners);
            case LONG -> kernels.ofLongs(grid, span, longs(values), winners);
            case FLOAT -> kernels.ofFloats(grid, span, floats(values), winners);
            case DOUBLE -> kernels.ofDoubles(grid, span, doubles(values), winners);
        }
    }

    @Kernel
    static void ofInts(@LocalId int lane, @WorkgroupId int group, int span, int[] values, int[] winners) {
        ofSpan(lane, group, span, new Words.OfInts(values), winners);
    }

    @Kernel
    static void ofLongs(@LocalId int lane, @WorkgroupId int group, int span, long[] values, int[] winners) {
        ofSpan(lane, group, span, new Words.OfLongs(values), winners);
    }

    @Kernel
    static void ofFloats(@LocalId int lane, @WorkgroupId int group, int span, float[] values, int[] winners) {
        ofSpan(lane, group, span, new Words.OfFloats(values), winners);
    }

    @Kernel
    static void ofDoubles(@LocalId int lane, @WorkgroupId int group, int span, double[] values, int[] winners) {
        ofSpan(lane, group, span, new Words.OfDoubles(values), winners);
    }

    @Kernel
    static void ofWinners(@LocalId int lane, int[] winners, int[] result) {
        Best best = search(
                lane,
                0,
                1,
                winners.length / WINNER,
                i -> new Best(winners[WINNER * i + 1], winners[WINNER * i + 2], winners[WINNER * i]));
        if (lane == 0) result[0] = best.index();
    }

    /** If the winners have only one element, it gets the index. */
    private static void ofSpan(int lane, int group, int span, Words values, int[] winners) {
        int length = values.length();
        Best best = search(
                lane,
                group * span,
                Tiles.end(group, span, length),
                length,
                i -> values.isWide()
                        ? new Best(values.high(i), values.low(i) ^ Integer.MIN_VALUE, i)
                        : new Best(values.low(i), 0, i));
        if (lane != 0) return;
        winners[WINNER * group] = best.index();
        if (winners.length == 1) return;
        winners[WINNER * group + 1] = best.major();
        winners[WINNER * group + 2] = best.minor();
    }

    /** The last element stands in for those past the end. An invocation meets its elements in order, and keeps the first. */
    private static Best search(int lane, int first, int end, int length, IntFunction<Best> at) {
        Best best = at.apply(first * TILE);
        for (int tile = first; tile < end; tile++) {
            int start = tile * TILE;
            for (int item = 0; item < ITEMS; item++) {
                Best next = at.apply(start + Math.min(interleaved(lane, item), length - 1 - start));
                if (next.major() > best.major() || (next.major() == best.major() && next.minor() > best.minor()))
                    best = next;
            }
        }
        int major = Workgroup.max(best.major());
        int minor = Workgroup.max(best.major() == major ? best.minor() : Integer.MIN_VALUE);
        boolean wins = best.major() == major && best.minor() == minor;
        return new Best(major, minor, Workgroup.min(wins ? best.index() : Integer.MAX_VALUE));
    }
}
