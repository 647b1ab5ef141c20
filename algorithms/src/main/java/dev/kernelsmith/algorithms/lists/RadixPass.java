package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Digit.DIGITS;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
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

/**
 * Moves keys and their values into the order of one digit, stably. Each tile sorts itself in shared memory, so that it can
 * write whole runs. There is an invocation for each value of the digit.
 *
 * <p>A tile must learn where its runs go. If workgroups may wait, it posts its counts in {@code offsets} and adds up those
 * of the tiles before it, back to one that knows its own place. Otherwise {@code offsets} already has the answers.
 */
public final class RadixPass {
    /** At least {@code ROWS}, since the same memory holds the counters and then the tile. */
    static final int ITEMS = 16;

    public static final int TILE = GROUP * ITEMS;

    /** The invocations that share a row of counters. Each has a bit in a counter's upper half. */
    private static final int SEATS = 16;

    private static final int ROWS = GROUP / SEATS;

    /** The earlier tiles whose counts are loaded together. Wide keys leave registers for only half as many. */
    private static final int WINDOW = 8;

    private RadixPass() {}

    /**
     * Queues a pass over ints or longs. Empty values stand for none.
     *
     * @param tickets if it waits, a counter for each pass
     * @param totals if it waits, the counts of all digits as {@link DigitCounts} leaves them
     */
    static void launch(
            Gpu gpu,
            Digit digit,
            boolean waits,
            GpuBuffer<int[]> tickets,
            GpuBuffer<int[]> totals,
            GpuBuffer<int[]> offsets,
            GpuBuffer<?> keys,
            GpuBuffer<?> values,
            GpuBuffer<?> movedKeys,
            GpuBuffer<?> movedValues) {
        RadixPassGpu kernels = new RadixPassGpu(gpu);
        Grid grid = Grid.workgroups(Tiles.cover(keys.length(), TILE));
        boolean wideKeys = Element.of(keys).isWide();
        boolean wideValues = Element.of(values).isWide();
        if (wideKeys && wideValues) {
            kernels.moveLongsWithLongs(
                    grid,
                    digit,
                    waits,
                    tickets,
                    totals,
                    offsets,
                    longs(keys),
                    longs(values),
                    longs(movedKeys),
                    longs(movedValues));
        } else if (wideKeys) {
            kernels.moveLongsWithInts(
                    grid,
                    digit,
                    waits,
                    tickets,
                    totals,
                    offsets,
                    longs(keys),
                    ints(values),
                    longs(movedKeys),
                    ints(movedValues));
        } else if (wideValues) {
            kernels.moveIntsWithLongs(
                    grid,
                    digit,
                    waits,
                    tickets,
                    totals,
                    offsets,
                    ints(keys),
                    longs(values),
                    ints(movedKeys),
                    longs(movedValues));
        } else {
            kernels.moveIntsWithInts(
                    grid,
                    digit,
                    waits,
                    tickets,
                    totals,
                    offsets,
                    ints(keys),
                    ints(values),
                    ints(movedKeys),
                    ints(movedValues));
        }
    }

    @Kernel(boundsChecks = false)
    static void moveIntsWithInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int tiles,
            @Shared(TILE) int[] cells,
            @Shared(DIGITS) int[] bases,
            Digit digit,
            boolean waits,
            int[] tickets,
            int[] totals,
            int[] offsets,
            int[] keys,
            int[] values,
            int[] movedKeys,
            int[] movedValues) {
        move(
                lane,
                group,
                tiles,
                cells,
                bases,
                digit,
                waits,
                tickets,
                totals,
                offsets,
                new Words.OfInts(keys),
                new Words.OfInts(values),
                new Words.OfInts(movedKeys),
                new Words.OfInts(movedValues));
    }

    @Kernel(boundsChecks = false)
    static void moveIntsWithLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int tiles,
            @Shared(TILE) int[] cells,
            @Shared(DIGITS) int[] bases,
            Digit digit,
            boolean waits,
            int[] tickets,
            int[] totals,
            int[] offsets,
            int[] keys,
            long[] values,
            int[] movedKeys,
            long[] movedValues) {
        move(
                lane,
                group,
                tiles,
                cells,
                bases,
                digit,
                waits,
                tickets,
                totals,
                offsets,
                new Words.OfInts(keys),
                new Words.OfLongs(values),
                new Words.OfInts(movedKeys),
                new Words.OfLongs(movedValues));
    }

    @Kernel(boundsChecks = false)
    static void moveLongsWithInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int tiles,
            @Shared(TILE) int[] cells,
            @Shared(DIGITS) int[] bases,
            Digit digit,
            boolean waits,
            int[] tickets,
            int[] totals,
            int[] offsets,
            long[] keys,
            int[] values,
            long[] movedKeys,
            int[] movedValues) {
        move(
                lane,
                group,
                tiles,
                cells,
                bases,
                digit,
                waits,
                tickets,
                totals,
                offsets,
                new Words.OfLongs(keys),
                new Words.OfInts(values),
                new Words.OfLongs(movedKeys),
                new Words.OfInts(movedValues));
    }

    @Kernel(boundsChecks = false)
    static void moveLongsWithLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            @WorkgroupCount int tiles,
            @Shared(TILE) int[] cells,
            @Shared(DIGITS) int[] bases,
            Digit digit,
            boolean waits,
            int[] tickets,
            int[] totals,
            int[] offsets,
            long[] keys,
            long[] values,
            long[] movedKeys,
            long[] movedValues) {
        move(
                lane,
                group,
                tiles,
                cells,
                bases,
                digit,
                waits,
                tickets,
                totals,
                offsets,
                new Words.OfLongs(keys),
                new Words.OfLongs(values),
                new Words.OfLongs(movedKeys),
                new Words.OfLongs(movedValues));
    }

    private static void move(
            int lane,
            int group,
            int tiles,
            int[] cells,
            int[] bases,
            Digit digit,
            boolean waits,
            int[] tickets,
            int[] totals,
            int[] offsets,
            Words keys,
            Words values,
            Words movedKeys,
            Words movedValues) {
        int tile = group;
        if (waits) tile = Tickets.take(lane, tiles, tickets, digit.index());
        boolean isWide = keys.isWide();
        int start = tile * TILE;

        int[] low = new int[ITEMS];
        int[] high = new int[ITEMS];
        int[] ranks = new int[ITEMS];
        // Stability keeps the padding behind all real keys.
        load(lane, start, keys, digit.last(), low, high);
        rankInRow(lane, isWide, digit, digit.of(isWide, keys.low(start), keys.high(start)), low, high, cells, ranks);

        int count = 0;
        for (int row = 0; row < ROWS; row++) count += (char) cells[counter(row, lane)];
        if (waits && tile > 0) Atomics.exchange(offsets, tile * DIGITS + lane, ~count);
        int first = Workgroup.exclusiveSum(count);
        int next = first;
        for (int row = 0; row < ROWS; row++) {
            int inRow = (char) cells[counter(row, lane)];
            cells[counter(row, lane)] = next;
            next += inRow;
        }
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++)
            ranks[item] = (ranks[item] + cells[(ranks[item] >>> Short.SIZE) % TILE]) & (TILE - 1);
        rearrange(lane, ranks, cells, isWide, low, high);

        int offset;
        if (!waits) offset = Atomics.get(offsets, lane * tiles + tile);
        else if (tile == 0) offset = Workgroup.exclusiveSum(totals[digit.index() * DIGITS + lane]);
        else offset = lookBack(lane, tile, isWide ? WINDOW / 2 : WINDOW, offsets);
        if (waits) Atomics.exchange(offsets, tile * DIGITS + lane, offset + count + 1);
        bases[lane] = offset - first;
        Workgroup.barrier();

        int[] targets = new int[ITEMS];
        for (int item = 0; item < ITEMS; item++)
            targets[item] = bases[digit.of(isWide, low[item], high[item])] + interleaved(lane, item);
        store(targets, low, high, movedKeys);
        if (values.length() == 0) return;
        load(lane, start, values, 0, low, high);
        rearrange(lane, ranks, cells, values.isWide(), low, high);
        store(targets, low, high, movedValues);
    }

    /** {@return an item's place in the tile} Each row has one run of places, which its seats take in turn. */
    private static int place(int lane, int item) {
        return lane / SEATS * (SEATS * ITEMS) + lane % SEATS + item * SEATS;
    }

    private static void load(int lane, int start, Words in, int padding, int[] low, int[] high) {
        if (Tiles.isWhole(start, TILE, in.length())) {
            for (int item = 0; item < ITEMS; item++) {
                low[item] = in.low(start + place(lane, item));
                high[item] = in.high(start + place(lane, item));
            }
            return;
        }
        int size = in.length() - start;
        for (int item = 0; item < ITEMS; item++) {
            int index = start + Math.min(place(lane, item), size - 1);
            int lower = in.low(index);
            int upper = in.high(index);
            low[item] = place(lane, item) < size ? lower : padding;
            high[item] = place(lane, item) < size ? upper : padding;
        }
    }

    /**
     * Finds how many earlier keys of the row have each key's digit, and leaves the rows' counts in the lower halves of the
     * counters. For one item at a time, each seat adds 1 and its own bit to its digit's counter, so the change in the
     * counter tells which seats have that digit. A rank gets its counter's index in its upper half, which saves registers.
     */
    private static void rankInRow(
            int lane, boolean isWide, Digit digit, int firstDigit, int[] low, int[] high, int[] cells, int[] ranks) {
        int seat = lane % SEATS;
        int differences = 0;
        for (int item = 0; item < ITEMS; item++) differences |= digit.of(isWide, low[item], high[item]) ^ firstDigit;
        if (Workgroup.all(differences == 0)) {
            // Small or repeated keys often make such a tile, whose additions would all queue for the same counters.
            for (int item = 0; item < ITEMS; item++)
                ranks[item] = counter(lane / SEATS, firstDigit) << Short.SIZE | (item * SEATS + seat);
            if (seat == 0) cells[counter(lane / SEATS, firstDigit)] = SEATS * ITEMS;
            Workgroup.barrier();
            return;
        }
        int bit = 1 << (Short.SIZE + seat);
        int lowerSeats = bit - (1 << Short.SIZE);
        for (int item = 0; item < ITEMS; item++) {
            int counter = counter(lane / SEATS, digit.of(isWide, low[item], high[item]));
            int before = cells[counter];
            Workgroup.barrier();
            Atomics.add(cells, counter, bit + 1);
            Workgroup.barrier();
            ranks[item] =
                    (counter << Short.SIZE) + (char) before + Integer.bitCount((cells[counter] - before) & lowerSeats);
        }
    }

    /** The rows count one digit in different banks. */
    private static int counter(int row, int digit) {
        return (row * DIGITS + row) ^ digit;
    }

    /**
     * {@return where this tile's keys of one digit start} A tile posts the complement of its own count, and later one more
     * than the place where its keys end. So 0 means that it has posted nothing yet.
     */
    private static int lookBack(int digit, int tile, int window, int[] offsets) {
        int offset = 0;
        int earlier = tile - 1;
        while (true) {
            int[] posts = new int[WINDOW];
            for (int i = 0; i < window; i++) posts[i] = Atomics.get(offsets, Math.max(earlier - i, 0) * DIGITS + digit);
            for (int i = 0; i < window; i++) {
                int post = posts[i];
                if (post == 0) break;
                if (post > 0) return offset + post - 1;
                offset += ~post;
                earlier--;
            }
        }
    }

    /** Moves the items to their ranks, and takes back those that this invocation is to store. */
    private static void rearrange(int lane, int[] ranks, int[] cells, boolean isWide, int[] low, int[] high) {
        rearrange(lane, ranks, cells, low);
        if (isWide) rearrange(lane, ranks, cells, high);
    }

    private static void rearrange(int lane, int[] ranks, int[] cells, int[] own) {
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++) cells[ranks[item]] = own[item];
        Workgroup.barrier();
        for (int item = 0; item < ITEMS; item++) own[item] = cells[interleaved(lane, item)];
    }

    /** Only padding has a target outside the array. */
    private static void store(int[] targets, int[] low, int[] high, Words out) {
        int length = out.length();
        for (int item = 0; item < ITEMS; item++) {
            int target = targets[item];
            if (target >= 0 && target < length) out.set(target, low[item], high[item]);
        }
    }
}
