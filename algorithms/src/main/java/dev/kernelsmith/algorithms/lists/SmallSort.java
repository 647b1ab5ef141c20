package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.GROUP;
import static dev.kernelsmith.algorithms.lists.Tiles.interleaved;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/**
 * Sorts a short list in one launch, by merging runs of 1, 2, 4 and so on. Each key stays with its invocation, which finds
 * its place in the merged run by a binary search of the other half.
 */
public final class SmallSort {
    public static final int MOST = 2048;

    private static final int OWN = MOST / GROUP;

    private SmallSort() {}

    /** Empty values stand for none. */
    static <V> void sort(Gpu gpu, KeyOrder order, GpuBuffer<?> keys, GpuBuffer<V> values) {
        if (Element.of(values) == Element.INT) {
            launch(gpu, order, false, keys, ints(values));
            return;
        }
        try (GpuBuffer<V> unsorted = gpu.allocate(values.type(), values.length());
                GpuBuffer<int[]> origins = gpu.allocate(int[].class, values.length())) {
            values.copyTo(unsorted);
            sortWithOrigins(gpu, order, keys, origins);
            IndexedCopies.gather(gpu, unsorted, origins, values);
        }
    }

    /** Sorts the keys, and sets {@code origins} to the index that each had. */
    static void sortWithOrigins(Gpu gpu, KeyOrder order, GpuBuffer<?> keys, GpuBuffer<int[]> origins) {
        launch(gpu, order, true, keys, origins);
    }

    private static void launch(Gpu gpu, KeyOrder order, boolean numbers, GpuBuffer<?> keys, GpuBuffer<int[]> values) {
        SmallSortGpu kernels = new SmallSortGpu(gpu);
        Grid grid = Grid.workgroups(Math.min(1, keys.length()));
        switch (Element.of(keys)) {
            case INT -> kernels.ofInts(grid, order, numbers, ints(keys), values);
            case LONG -> kernels.ofLongs(grid, order, numbers, longs(keys), values);
            case FLOAT -> kernels.ofFloats(grid, order, numbers, floats(keys), values);
            case DOUBLE -> kernels.ofDoubles(grid, order, numbers, doubles(keys), values);
        }
    }

    @Kernel(boundsChecks = false)
    static void ofInts(
            @LocalId int lane, @Shared(MOST) int[] rows, KeyOrder order, boolean numbers, int[] keys, int[] values) {
        sortAll(lane, rows, order, numbers, new Words.OfInts(keys), values);
    }

    @Kernel(boundsChecks = false)
    static void ofLongs(
            @LocalId int lane,
            @Shared(2 * MOST) int[] rows,
            KeyOrder order,
            boolean numbers,
            long[] keys,
            int[] values) {
        sortAll(lane, rows, order, numbers, new Words.OfLongs(keys), values);
    }

    @Kernel(boundsChecks = false)
    static void ofFloats(
            @LocalId int lane, @Shared(MOST) int[] rows, KeyOrder order, boolean numbers, float[] keys, int[] values) {
        sortAll(lane, rows, order, numbers, new Words.OfFloats(keys), values);
    }

    @Kernel(boundsChecks = false)
    static void ofDoubles(
            @LocalId int lane,
            @Shared(2 * MOST) int[] rows,
            KeyOrder order,
            boolean numbers,
            double[] keys,
            int[] values) {
        sortAll(lane, rows, order, numbers, new Words.OfDoubles(keys), values);
    }

    /** There is a row for each word of the keys' ranks. */
    private static void sortAll(int lane, int[] rows, KeyOrder order, boolean numbers, Words keys, int[] values) {
        int length = keys.length();
        int[] low = new int[OWN];
        int[] high = new int[OWN];
        int[] own = new int[OWN];
        int[] minor = new int[OWN];
        int[] major = new int[OWN];
        int[] places = new int[OWN];
        for (int item = 0; item < OWN; item++) {
            int place = interleaved(lane, item);
            places[item] = place;
            low[item] = keys.low(Math.min(place, length - 1));
            high[item] = keys.high(Math.min(place, length - 1));
            own[item] = numbers || place >= values.length ? place : values[place];
            // Stability keeps the padding behind all real keys.
            minor[item] = place < length ? order.rank(0, low[item]) : Integer.MAX_VALUE;
            major[item] = place < length ? order.rank(1, high[item]) : Integer.MAX_VALUE;
        }
        Workgroup.barrier();
        for (int run = 1; run < length; run *= 2) {
            for (int item = 0; item < OWN; item++) {
                rows[places[item] & (MOST - 1)] = minor[item];
                if (keys.isWide()) rows[MOST + (places[item] & (MOST - 1))] = major[item];
            }
            Workgroup.barrier();
            merge(rows, run, keys.isWide(), minor, major, places);
            Workgroup.barrier();
        }
        for (int item = 0; item < OWN; item++) {
            if (interleaved(lane, item) >= length) continue;
            keys.set(places[item], low[item], high[item]);
            if (values.length > 0) values[places[item]] = own[item];
        }
    }

    /** Moves each place from a run to the one that is twice as long. Of equal keys, those of the first half come first. */
    private static void merge(int[] rows, int run, boolean isWide, int[] minor, int[] major, int[] places) {
        int[] earlier = new int[OWN];
        for (int left = run; left > 0; left /= 2) {
            int step = Math.max(1, left / 2);
            for (int item = 0; item < OWN; item++) {
                int at = (((places[item] ^ run) & -run) + earlier[item] + step - 1) & (MOST - 1);
                int other = rows[at];
                boolean precedes = (places[item] & run) == 0 ? other < minor[item] : other <= minor[item];
                if (isWide) {
                    int otherMajor = rows[MOST + at];
                    precedes = otherMajor == major[item] ? precedes : otherMajor < major[item];
                }
                earlier[item] += precedes ? step : 0;
            }
        }
        for (int item = 0; item < OWN; item++) places[item] = (places[item] & ~run) + earlier[item];
    }
}
