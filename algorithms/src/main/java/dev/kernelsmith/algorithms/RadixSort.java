package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.Tiles.GROUP;
import static dev.kernelsmith.algorithms.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.Tiles.TILE;
import static dev.kernelsmith.algorithms.Tiles.blocked;
import static dev.kernelsmith.algorithms.Tiles.interleaved;
import static dev.kernelsmith.algorithms.Tiles.striped;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupCount;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of signed keys, four bits at a time from the lowest. A pass counts the digits of each tile and scans the
 * counts; then each tile sorts itself by the digit in shared memory, so that it can write whole runs.
 *
 * <p>The last tile is padded with the greatest key. Stability keeps that padding behind all real keys.
 */
final class RadixSort {
    private static final int BITS = 4;
    private static final int DIGITS = 1 << BITS;
    private static final int BANKS = 32;

    /** A counter holds two digits' counts of 16 bits: the lower half of the digits in its lower half. */
    private static final int ROWS = DIGITS / 2;

    /** One for each row and invocation, with a gap after every {@code BANKS}. */
    private static final int COUNTERS = ROWS * (GROUP + GROUP / BANKS);

    private RadixSort() {}

    static void sort(Gpu gpu, GpuBuffer<int[]> keys, @Nullable GpuBuffer<int[]> values) {
        RadixSortGpu kernels = new RadixSortGpu(gpu);
        Grid grid = Grid.workgroups(Tiles.count(keys.length()));
        try (GpuBuffer<int[]> offsets = gpu.allocate(int[].class, DIGITS * Tiles.count(keys.length()));
                GpuBuffer<int[]> sums = gpu.allocate(int[].class, Scans.sumsFor(offsets.length()));
                GpuBuffer<int[]> spareValues = gpu.allocate(int[].class, values == null ? 0 : values.length());
                GpuBuffer<int[]> spareKeys = gpu.allocate(int[].class, keys.length())) {
            List<GpuBuffer<int[]>> keysAt = List.of(keys, spareKeys);
            // The number of passes is even, so the last one writes the caller's buffers.
            for (int pass = 0; pass < Integer.SIZE / BITS; pass++) {
                int from = pass % 2;
                int to = 1 - from;
                kernels.count(grid, pass * BITS, keysAt.get(from), offsets);
                Scans.ofInts(gpu, false, offsets, offsets, sums);
                if (values == null) {
                    kernels.moveKeys(grid, pass * BITS, offsets, keysAt.get(from), keysAt.get(to));
                } else {
                    List<GpuBuffer<int[]>> valuesAt = List.of(values, spareValues);
                    kernels.movePairs(
                            grid,
                            pass * BITS,
                            offsets,
                            keysAt.get(from),
                            valuesAt.get(from),
                            keysAt.get(to),
                            valuesAt.get(to));
                }
            }
        }
    }

    private static int digit(int key, int shift) {
        return ((key ^ Integer.MIN_VALUE) >>> shift) & (DIGITS - 1);
    }

    /** Each digit has a counter in every bank, so that equal digits do not queue for one. */
    @Kernel
    static void count(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int groups,
            @Shared(DIGITS * BANKS) int[] own,
            int shift,
            @Pad(Integer.MAX_VALUE) int[] keys,
            int[] counts) {
        int[] digits = new int[ITEMS];
        for (int item = 0; item < ITEMS; item++) digits[item] = digit(keys[group * TILE + striped(lane, item)], shift);
        for (int digit : digits) Atomics.add(own, digit * BANKS + lane % BANKS, 1);
        Workgroup.barrier();
        if (lane < DIGITS) {
            int count = 0;
            for (int bank = 0; bank < BANKS; bank++) count += own[lane * BANKS + (lane + bank) % BANKS];
            counts[lane * groups + group] = count;
        }
    }

    @Kernel
    static void moveKeys(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int groups,
            @Shared(TILE) int[] tile,
            @Shared(COUNTERS) int[] counters,
            @Shared(DIGITS) int[] bases,
            int shift,
            int[] offsets,
            @Pad(Integer.MAX_VALUE) int[] keys,
            int[] sortedKeys) {
        int[] own = new int[ITEMS];
        int[] ranks = new int[ITEMS];
        int[] targets = new int[ITEMS];
        loadRun(lane, group, keys, own);
        rank(lane, shift, own, counters, ranks);
        if (lane < DIGITS) bases[lane] = offsets[lane * groups + group] - countAt(counters, lane, 0);
        rearrange(lane, ranks, tile, own);
        for (int item = 0; item < ITEMS; item++)
            targets[item] = bases[digit(own[item], shift)] + interleaved(lane, item);
        store(own, targets, sortedKeys);
    }

    @Kernel
    static void movePairs(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int groups,
            @Shared(TILE) int[] tile,
            @Shared(COUNTERS) int[] counters,
            @Shared(DIGITS) int[] bases,
            int shift,
            int[] offsets,
            @Pad(Integer.MAX_VALUE) int[] keys,
            @Pad(0) int[] values,
            int[] sortedKeys,
            int[] sortedValues) {
        int[] own = new int[ITEMS];
        int[] ranks = new int[ITEMS];
        int[] targets = new int[ITEMS];
        loadRun(lane, group, keys, own);
        rank(lane, shift, own, counters, ranks);
        if (lane < DIGITS) bases[lane] = offsets[lane * groups + group] - countAt(counters, lane, 0);
        rearrange(lane, ranks, tile, own);
        for (int item = 0; item < ITEMS; item++)
            targets[item] = bases[digit(own[item], shift)] + interleaved(lane, item);
        store(own, targets, sortedKeys);

        loadRun(lane, group, values, own);
        Workgroup.barrier();
        rearrange(lane, ranks, tile, own);
        store(own, targets, sortedValues);
    }

    private static void loadRun(int lane, int group, int[] in, int[] own) {
        for (int item = 0; item < ITEMS; item++) own[item] = in[group * TILE + blocked(lane, item)];
    }

    /** Finds each key's place in the sorted tile. Afterwards a counter says where its invocation's digits start. */
    private static void rank(int lane, int shift, int[] keys, int[] counters, int[] ranks) {
        for (int item = 0; item < ITEMS; item++) {
            int digit = digit(keys[item], shift);
            int slot = slot(digit, lane);
            int counter = counters[slot];
            ranks[item] = half(counter, digit);
            counters[slot] = counter + (1 << (digit / ROWS * Short.SIZE));
        }
        Workgroup.barrier();
        int own = 0;
        for (int i = 0; i < ROWS; i++) own += counters[spaced(lane * ROWS + i)];
        // The upper digits come after all keys of the lower ones.
        int before = Workgroup.exclusiveSum(own);
        before += Workgroup.broadcast(before + own, GROUP - 1) << Short.SIZE;
        for (int i = 0; i < ROWS; i++) {
            int counter = counters[spaced(lane * ROWS + i)];
            counters[spaced(lane * ROWS + i)] = before;
            before += counter;
        }
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++) ranks[item] += countAt(counters, digit(keys[item], shift), lane);
    }

    private static int countAt(int[] counters, int digit, int lane) {
        return half(counters[slot(digit, lane)], digit);
    }

    private static int half(int counter, int digit) {
        return (counter >>> (digit / ROWS * Short.SIZE)) & 0xFFFF;
    }

    private static int slot(int digit, int lane) {
        return digit % ROWS * spaced(GROUP) + spaced(lane);
    }

    private static int spaced(int index) {
        return index + index / BANKS;
    }

    /** Moves the items to their ranks, and takes back those that this invocation is to store. */
    private static void rearrange(int lane, int[] ranks, int[] tile, int[] own) {
        for (int item = 0; item < ITEMS; item++) tile[ranks[item]] = own[item];
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++) own[item] = tile[interleaved(lane, item)];
    }

    /** Only padding has a target outside the array. */
    private static void store(int[] own, int[] targets, int[] out) {
        for (int item = 0; item < ITEMS; item++) {
            if (targets[item] >= 0 && targets[item] < out.length) out[targets[item]] = own[item];
        }
    }
}
