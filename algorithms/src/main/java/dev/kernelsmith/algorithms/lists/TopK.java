package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Digit.DIGITS;
import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.lists.Tiles.TILE;
import static dev.kernelsmith.algorithms.lists.Tiles.blocked;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/**
 * Finds the k greatest elements without sorting the rest. The k-th is the threshold, which is found a digit at a time
 * from the highest, by counting the elements that agree with it so far. Then the indices of the elements that beat it are
 * listed, followed by the first of those that equal it, and only these are sorted.
 */
public final class TopK {
    private static final int MOST_GROUPS = 1024;

    /** What a launch does. */
    enum Stage {
        COUNT_DIGITS,
        COUNT_CHOSEN,
        LIST_CHOSEN
    }

    /**
     * What a launch is told.
     *
     * @param known the lowest digit of the threshold whose counts are there
     * @param span the tiles of a workgroup
     */
    record Step(Stage stage, int known, int span) {}

    /** Two unsigned words, which are least for the greatest element. */
    private record Rank(int low, int high) {
        int digit(int index) {
            return new Digit(index, 0, DIGITS - 1).of(true, low, high);
        }

        /** {@return this rank without the digits below one} */
        Rank from(int index) {
            int kept = -1 << (index * Byte.SIZE);
            return index < Integer.BYTES
                    ? new Rank(low & kept, high)
                    : new Rank(0, index < Long.BYTES ? high & kept : 0);
        }

        boolean is(Rank other) {
            return low == other.low && high == other.high;
        }

        boolean beats(Rank other) {
            return Integer.compareUnsigned(high == other.high ? low : high, high == other.high ? other.low : other.high)
                    < 0;
        }
    }

    private TopK() {}

    public static <A> void find(Gpu gpu, GpuBuffer<A> values, GpuBuffer<A> greatest, GpuBuffer<int[]> indices) {
        KeyOrder order = new KeyOrder(Element.of(values).bits(), true, true);
        if (values.length() <= SmallSort.MOST) {
            try (GpuBuffer<A> sorted = gpu.allocate(values.type(), values.length());
                    GpuBuffer<int[]> origins = gpu.allocate(int[].class, values.length())) {
                values.copyTo(sorted);
                SmallSort.sortWithOrigins(gpu, order, sorted, origins);
                sorted.copyTo(0, greatest, 0, greatest.length());
                origins.copyTo(0, indices, 0, indices.length());
            }
            return;
        }
        int tiles = Tiles.count(values.length());
        int span = Tiles.cover(tiles, MOST_GROUPS);
        try (GpuBuffer<int[]> counts = gpu.allocate(int[].class, order.digits() * DIGITS);
                GpuBuffer<int[]> offsets = gpu.allocate(int[].class, 2 * Tiles.cover(tiles, span))) {
            for (int known = order.digits(); known > 0; known--) {
                launch(gpu, new Step(Stage.COUNT_DIGITS, known, span), values, counts, offsets, indices);
            }
            launch(gpu, new Step(Stage.COUNT_CHOSEN, 0, span), values, counts, offsets, indices);
            Scans.scan(gpu, false, offsets, offsets);
            launch(gpu, new Step(Stage.LIST_CHOSEN, 0, span), values, counts, offsets, indices);
        }
        IndexedCopies.gather(gpu, values, indices, greatest);
        RadixSort.sort(gpu, order, greatest, indices);
    }

    private static void launch(
            Gpu gpu,
            Step step,
            GpuBuffer<?> values,
            GpuBuffer<int[]> counts,
            GpuBuffer<int[]> offsets,
            GpuBuffer<int[]> indices) {
        TopKGpu kernels = new TopKGpu(gpu);
        Grid grid = Grid.workgroups(offsets.length() / 2);
        switch (Element.of(values)) {
            case INT -> kernels.ofInts(grid, step, ints(values), counts, offsets, indices);
            case LONG -> kernels.ofLongs(grid, step, longs(values), counts, offsets, indices);
            case FLOAT -> kernels.ofFloats(grid, step, floats(values), counts, offsets, indices);
            case DOUBLE -> kernels.ofDoubles(grid, step, doubles(values), counts, offsets, indices);
        }
    }

    @Kernel(boundsChecks = false)
    static void ofInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(DIGITS) int[] own,
            Step step,
            int[] values,
            int[] counts,
            int[] offsets,
            int[] indices) {
        run(lane, group, own, step, new Words.OfInts(values), counts, offsets, indices);
    }

    @Kernel(boundsChecks = false)
    static void ofLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(DIGITS) int[] own,
            Step step,
            long[] values,
            int[] counts,
            int[] offsets,
            int[] indices) {
        run(lane, group, own, step, new Words.OfLongs(values), counts, offsets, indices);
    }

    @Kernel(boundsChecks = false)
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(DIGITS) int[] own,
            Step step,
            float[] values,
            int[] counts,
            int[] offsets,
            int[] indices) {
        run(lane, group, own, step, new Words.OfFloats(values), counts, offsets, indices);
    }

    @Kernel(boundsChecks = false)
    static void ofDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(DIGITS) int[] own,
            Step step,
            double[] values,
            int[] counts,
            int[] offsets,
            int[] indices) {
        run(lane, group, own, step, new Words.OfDoubles(values), counts, offsets, indices);
    }

    /** The offsets have each workgroup's elements that beat the threshold, and then each one's that equal it. */
    private static void run(
            int lane, int group, int[] own, Step step, Words values, int[] counts, int[] offsets, int[] indices) {
        Rank threshold =
                threshold(lane, step.known(), values.isWide() ? Long.BYTES : Integer.BYTES, indices.length, counts);
        int ofEqual = offsets.length / 2 + group;
        int betterAt = offsets[group];
        int equalAt = offsets[ofEqual];
        int end = Tiles.end(group, step.span(), values.length());
        for (int tile = group * step.span(); tile < end; tile++) {
            int size = values.length() - tile * TILE;
            int better = 0;
            int equal = 0;
            Rank[] ranks = new Rank[ITEMS];
            for (int item = 0; item < ITEMS; item++) {
                ranks[item] = rank(values, tile * TILE + Math.min(blocked(lane, item), size - 1));
                int bit = blocked(lane, item) < size ? 1 << item : 0;
                better |= ranks[item].beats(threshold) ? bit : 0;
                equal |= ranks[item].from(step.known()).is(threshold) ? bit : 0;
            }
            if (step.stage() == Stage.COUNT_DIGITS) {
                for (int item = 0; item < ITEMS; item++) {
                    if ((equal & (1 << item)) != 0) Atomics.add(own, ranks[item].digit(step.known() - 1), 1);
                }
                continue;
            }
            int both = Integer.bitCount(better) << Short.SIZE | Integer.bitCount(equal);
            int total = Workgroup.sum(both);
            if (step.stage() == Stage.LIST_CHOSEN && total != 0) {
                int before = Workgroup.exclusiveSum(both);
                list(better, tile * TILE + blocked(lane, 0), betterAt + (before >> Short.SIZE), indices);
                list(equal, tile * TILE + blocked(lane, 0), equalAt + (char) before, indices);
            }
            betterAt += total >> Short.SIZE;
            equalAt += (char) total;
        }
        Workgroup.barrier();
        if (step.stage() == Stage.COUNT_DIGITS && own[lane] != 0)
            Atomics.add(counts, (step.known() - 1) * DIGITS + lane, own[lane]);
        if (step.stage() == Stage.COUNT_CHOSEN && lane == 0) {
            offsets[group] = betterAt;
            offsets[ofEqual] = equalAt;
        }
    }

    private static Rank rank(Words values, int index) {
        return values.isWide()
                ? new Rank(~values.low(index), values.high(index) ^ Integer.MAX_VALUE)
                : new Rank(values.low(index) ^ Integer.MAX_VALUE, 0);
    }

    /** {@return the known digits of the k-th rank} Every workgroup finds them for itself, which saves a launch. */
    private static Rank threshold(int lane, int known, int digits, int k, int[] counts) {
        int low = 0;
        int high = 0;
        int wanted = k;
        for (int index = digits - 1; index >= known; index--) {
            int before = Workgroup.exclusiveSum(counts[index * DIGITS + lane]);
            int digit = Workgroup.max(before < wanted ? lane : 0);
            wanted -= Workgroup.broadcast(before, digit & (DIGITS - 1));
            if (index < Integer.BYTES) low |= digit << (index * Byte.SIZE);
            else high |= digit << (index * Byte.SIZE);
        }
        return new Rank(low, high);
    }

    /** Lists the indices of the items that have a bit in {@code chosen}, as far as there is room. */
    private static void list(int chosen, int first, int at, int[] indices) {
        int next = at;
        for (int left = chosen; left != 0 && next < indices.length; left &= left - 1) {
            indices[next++] = first + Integer.numberOfTrailingZeros(left);
        }
    }
}
