package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Digit.DIGITS;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stable sort, a byte at a time from the lowest. */
public final class RadixSort {
    private RadixSort() {}

    /** Sorts any list, and moves the values of any other with the keys. */
    public static void sort(Gpu gpu, KeyOrder order, GpuBuffer<?> keys, @Nullable GpuBuffer<?> values) {
        if (values == null) {
            try (GpuBuffer<int[]> none = gpu.allocate(int[].class, 0)) {
                sort(gpu, order, keys, none);
            }
        } else if (keys.length() <= SmallSort.MOST) {
            SmallSort.sort(gpu, order, keys, values);
        } else {
            FloatOrder.asIntegers(
                    gpu,
                    keys,
                    true,
                    keyBits -> FloatOrder.asIntegers(
                            gpu, values, false, valueBits -> sortIntegers(gpu, order, keyBits, valueBits)));
        }
    }

    private static <K, V> void sortIntegers(Gpu gpu, KeyOrder order, GpuBuffer<K> keys, GpuBuffer<V> values) {
        boolean waits = Tickets.mayWait(gpu);
        int passes = order.digits();
        try (GpuBuffer<int[]> tickets = gpu.allocate(int[].class, waits ? passes : 0);
                GpuBuffer<int[]> totals = gpu.allocate(int[].class, waits ? passes * DIGITS : 0);
                GpuBuffer<int[]> offsets =
                        gpu.allocate(int[].class, DIGITS * Tiles.cover(keys.length(), RadixPass.TILE));
                GpuBuffer<V> spareValues = gpu.allocate(values.type(), values.length());
                GpuBuffer<K> spareKeys = gpu.allocate(keys.type(), keys.length())) {
            List<GpuBuffer<K>> keysAt = List.of(keys, spareKeys);
            List<GpuBuffer<V>> valuesAt = List.of(values, spareValues);
            if (waits) DigitCounts.ofAll(gpu, order, keys, totals);
            for (int pass = 0; pass < passes; pass++) {
                int from = pass % 2;
                int to = 1 - from;
                if (!waits) {
                    DigitCounts.ofTiles(gpu, order, pass, keysAt.get(from), offsets);
                    Scans.scan(gpu, false, offsets, offsets);
                } else if (pass > 0) {
                    offsets.fill(0);
                }
                RadixPass.launch(
                        gpu,
                        order.digit(pass),
                        waits,
                        tickets,
                        totals,
                        offsets,
                        keysAt.get(from),
                        valuesAt.get(from),
                        keysAt.get(to),
                        valuesAt.get(to));
            }
            if (passes % 2 == 1) {
                spareKeys.copyTo(keys);
                spareValues.copyTo(values);
            }
        }
    }
}
