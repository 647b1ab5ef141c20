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

/** Sorts a short list in one launch, with a bitonic network. Each key's index breaks ties, which makes it stable. */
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
        Grid grid = Grid.workgroups(1);
        switch (Element.of(keys)) {
            case INT -> kernels.ofInts(grid, order, numbers, ints(keys), values);
            case LONG -> kernels.ofLongs(grid, order, numbers, longs(keys), values);
            case FLOAT -> kernels.ofFloats(grid, order, numbers, floats(keys), values);
            case DOUBLE -> kernels.ofDoubles(grid, order, numbers, doubles(keys), values);
        }
    }

    @Kernel(boundsChecks = false)
    static void ofInts(
            @LocalId int lane,
            @Shared(2 * MOST) int[] rows,
            KeyOrder order,
            boolean numbers,
            int[] keys,
            int[] values) {
        sortAll(lane, rows, order, numbers, new Words.OfInts(keys), values);
    }

    @Kernel(boundsChecks = false)
    static void ofLongs(
            @LocalId int lane,
            @Shared(3 * MOST) int[] rows,
            KeyOrder order,
            boolean numbers,
            long[] keys,
            int[] values) {
        sortAll(lane, rows, order, numbers, new Words.OfLongs(keys), values);
    }

    @Kernel(boundsChecks = false)
    static void ofFloats(
            @LocalId int lane,
            @Shared(2 * MOST) int[] rows,
            KeyOrder order,
            boolean numbers,
            float[] keys,
            int[] values) {
        sortAll(lane, rows, order, numbers, new Words.OfFloats(keys), values);
    }

    @Kernel(boundsChecks = false)
    static void ofDoubles(
            @LocalId int lane,
            @Shared(3 * MOST) int[] rows,
            KeyOrder order,
            boolean numbers,
            double[] keys,
            int[] values) {
        sortAll(lane, rows, order, numbers, new Words.OfDoubles(keys), values);
    }

    /** The rows hold the indices, and then each word of the keys' ranks. So a later row matters more. */
    private static void sortAll(int lane, int[] rows, KeyOrder order, boolean numbers, Words keys, int[] values) {
        int length = keys.length();
        int size = Integer.highestOneBit(2 * length - 1) & (2 * MOST - 1);
        for (int i = lane; i < size; i += GROUP) {
            rows[i] = i;
            rows[MOST + i] = i < length ? order.rank(0, keys.low(i)) : Integer.MAX_VALUE;
            if (keys.isWide()) rows[2 * MOST + i] = i < length ? order.rank(1, keys.high(i)) : Integer.MAX_VALUE;
        }
        Workgroup.barrier();
        for (int run = 2; run <= size; run *= 2) {
            for (int distance = run / 2; distance > 0; distance /= 2) {
                for (int pair = lane; pair < size / 2; pair += GROUP) {
                    int first = 2 * pair - (pair & (distance - 1));
                    orderPair(rows, first, first + distance, (first & run) == 0);
                }
                Workgroup.barrier();
            }
        }

        int[] low = new int[OWN];
        int[] high = new int[OWN];
        int[] own = new int[OWN];
        for (int item = 0; item < OWN; item++) {
            if (interleaved(lane, item) >= length) continue;
            int origin = rows[interleaved(lane, item)];
            low[item] = keys.low(origin);
            high[item] = keys.high(origin);
            own[item] = numbers || values.length == 0 ? origin : values[origin];
        }
        Workgroup.barrier();
        for (int item = 0; item < OWN; item++) {
            int place = interleaved(lane, item);
            if (place < length) keys.set(place, low[item], high[item]);
            if (place < values.length) values[place] = own[item];
        }
    }

    private static void orderPair(int[] rows, int first, int second, boolean ascends) {
        boolean isGreater = false;
        for (int row = 0; row < rows.length; row += MOST) {
            int a = rows[row + first];
            int b = rows[row + second];
            isGreater = a > b || (a == b && isGreater);
        }
        if (isGreater != ascends) return;
        for (int row = 0; row < rows.length; row += MOST) {
            int a = rows[row + first];
            rows[row + first] = rows[row + second];
            rows[row + second] = a;
        }
    }
}
