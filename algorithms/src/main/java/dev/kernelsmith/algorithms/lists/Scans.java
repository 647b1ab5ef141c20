package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.GROUP;
import static dev.kernelsmith.algorithms.lists.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.lists.Tiles.TILE;
import static dev.kernelsmith.algorithms.lists.Tiles.blocked;
import static dev.kernelsmith.algorithms.lists.Tiles.interleaved;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.IntFunction;

/**
 * Prefix sums. Each tile scans itself, and adds the sum of all before it. The order of the additions never depends on timing.
 *
 * <p>Where workgroups may wait for each other, that is one launch. Each tile posts its sum on a board, and so does each block
 * of {@code GROUP} tiles. A tile then adds up the blocks and tiles before it. Elsewhere the tiles are summed beforehand, and
 * those sums are scanned in their turn.
 */
public final class Scans {
    /** A sum is posted in pieces of 16 bits that each have this mark, since nothing orders two atomic writes. */
    private static final int POSTED = 1 << Short.SIZE;

    private Scans() {}

    public static <A> void scan(Gpu gpu, boolean inclusive, GpuBuffer<A> values, GpuBuffer<A> sums) {
        GpuBuffer<A> in = sourceFor(values, sums);
        int tiles = Tiles.cover(in.length(), TILE);
        boolean waits = tiles > 1 && Tickets.mayWait(gpu);
        int pieces = Element.of(in).bits() / Short.SIZE;
        try (GpuBuffer<int[]> ticket = gpu.allocate(int[].class, waits ? 1 : 0);
                GpuBuffer<int[]> board = gpu.allocate(int[].class, waits ? pieces * slots(tiles) : 0);
                GpuBuffer<A> offsets = gpu.allocate(in.type(), tiles > 1 && !waits ? tiles : 0)) {
            if (offsets.length() > 0) {
                Reductions.sumTiles(gpu, in, offsets);
                scan(gpu, false, offsets, offsets);
            }
            launch(gpu, Grid.workgroups(tiles), inclusive, ticket, board, offsets, in, sums);
        }
    }

    /** Tiles would race on slices that overlap in part, so their values are moved first and scanned in place. */
    private static <A> GpuBuffer<A> sourceFor(GpuBuffer<A> values, GpuBuffer<A> out) {
        if (values == out || !values.overlaps(out)) return values;
        values.copyTo(out);
        return out;
    }

    private static <A> void launch(
            Gpu gpu,
            Grid grid,
            boolean inclusive,
            GpuBuffer<int[]> ticket,
            GpuBuffer<int[]> board,
            GpuBuffer<A> offsets,
            GpuBuffer<A> in,
            GpuBuffer<A> out) {
        ScansGpu kernels = new ScansGpu(gpu);
        switch (Element.of(in)) {
            case INT -> {
                if (in == out) kernels.ofIntsInPlace(grid, inclusive, ticket, board, ints(offsets), ints(out));
                else kernels.ofInts(grid, inclusive, ticket, board, ints(offsets), ints(in), ints(out));
            }
            case LONG -> kernels.ofLongs(grid, inclusive, ticket, board, longs(offsets), longs(in), longs(out));
            case FLOAT -> kernels.ofFloats(grid, inclusive, ticket, board, floats(offsets), floats(in), floats(out));
            case DOUBLE ->
                kernels.ofDoubles(grid, inclusive, ticket, board, doubles(offsets), doubles(in), doubles(out));
        }
    }

    /** Given one array twice, {@link #ofInts} would have to expect that it is also the board, and access it atomically. */
    @Kernel(boundsChecks = false)
    static void ofIntsInPlace(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) int[] local,
            boolean inclusive,
            int[] ticket,
            int[] board,
            int[] offsets,
            int[] values) {
        ofInts(lane, group, local, inclusive, ticket, board, offsets, values, values);
    }

    @Kernel(boundsChecks = false)
    static void ofInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) int[] local,
            boolean inclusive,
            int[] ticket,
            int[] board,
            int[] offsets,
            int[] in,
            int[] out) {
        scanTile(
                lane,
                group,
                inclusive,
                ticket,
                board,
                in.length,
                out.length,
                new Value.OfInt(group < offsets.length ? offsets[group] : 0),
                new Value.OfInt[ITEMS],
                i -> new Value.OfInt(in[i]),
                (i, sum) -> local[i] = sum.value(),
                i -> new Value.OfInt(local[i]),
                (i, sum) -> out[i] = sum.value());
    }

    @Kernel(boundsChecks = false)
    static void ofLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) long[] local,
            boolean inclusive,
            int[] ticket,
            int[] board,
            long[] offsets,
            long[] in,
            long[] out) {
        scanTile(
                lane,
                group,
                inclusive,
                ticket,
                board,
                in.length,
                out.length,
                new Value.OfLong(group < offsets.length ? offsets[group] : 0),
                new Value.OfLong[ITEMS],
                i -> new Value.OfLong(in[i]),
                (i, sum) -> local[i] = sum.value(),
                i -> new Value.OfLong(local[i]),
                (i, sum) -> out[i] = sum.value());
    }

    @Kernel(boundsChecks = false)
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) float[] local,
            boolean inclusive,
            int[] ticket,
            int[] board,
            float[] offsets,
            float[] in,
            float[] out) {
        scanTile(
                lane,
                group,
                inclusive,
                ticket,
                board,
                in.length,
                out.length,
                new Value.OfFloat(group < offsets.length ? offsets[group] : 0),
                new Value.OfFloat[ITEMS],
                i -> new Value.OfFloat(in[i]),
                (i, sum) -> local[i] = sum.value(),
                i -> new Value.OfFloat(local[i]),
                (i, sum) -> out[i] = sum.value());
    }

    @Kernel(boundsChecks = false)
    static void ofDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(TILE) double[] local,
            boolean inclusive,
            int[] ticket,
            int[] board,
            double[] offsets,
            double[] in,
            double[] out) {
        scanTile(
                lane,
                group,
                inclusive,
                ticket,
                board,
                in.length,
                out.length,
                new Value.OfDouble(group < offsets.length ? offsets[group] : 0),
                new Value.OfDouble[ITEMS],
                i -> new Value.OfDouble(in[i]),
                (i, sum) -> local[i] = sum.value(),
                i -> new Value.OfDouble(local[i]),
                (i, sum) -> out[i] = sum.value());
    }

    /** With a ticket it waits for the earlier tiles, and without one it is given their sum. */
    private static <T extends Value<T>> void scanTile(
            int lane,
            int group,
            boolean inclusive,
            int[] ticket,
            int[] board,
            int inLength,
            int outLength,
            T given,
            T[] own,
            IntFunction<T> in,
            Value.Sink<T> toLocal,
            IntFunction<T> fromLocal,
            Value.Sink<T> out) {
        T zero = given.withWords(0, 0);
        boolean waits = ticket.length > 0;
        int tiles = Tiles.count(inLength);
        int tile = group;
        if (waits) tile = Tickets.take(lane, tiles, ticket, 0);
        int start = tile * TILE;
        if (Tiles.isWhole(start, TILE, inLength)) {
            for (int item = 0; item < ITEMS; item++) own[item] = in.apply(start + blocked(lane, item));
        } else {
            for (int item = 0; item < ITEMS; item++) {
                T loaded = in.apply(start + Math.min(blocked(lane, item), inLength - start - 1));
                own[item] = blocked(lane, item) < inLength - start ? loaded : zero;
            }
        }
        T sum = zero;
        for (int item = 0; item < ITEMS; item++) sum = sum.plus(own[item]);
        T before = sum.workgroupExclusiveSum();
        T total = before.plus(sum);
        if (waits && lane == GROUP - 1) post(board, tiles, tile, total);

        for (int item = 0; item < ITEMS; item++) {
            T after = before.plus(own[item]);
            own[item] = inclusive ? after : before;
            before = after;
        }
        // The results pass through shared memory, so that neighbouring invocations store neighbouring elements.
        for (int item = 0; item < ITEMS; item++) toLocal.set(blocked(lane, item), own[item]);
        T offset = given;
        if (waits) offset = awaitEarlier(lane, tile, tiles, board, total, zero);
        Workgroup.barrier();

        for (int item = 0; item < ITEMS; item++) own[item] = offset.plus(fromLocal.apply(interleaved(lane, item)));
        if (Tiles.isWhole(start, TILE, outLength)) {
            for (int item = 0; item < ITEMS; item++) out.set(start + interleaved(lane, item), own[item]);
            return;
        }
        for (int item = 0; item < ITEMS; item++) {
            if (interleaved(lane, item) < outLength - start) out.set(start + interleaved(lane, item), own[item]);
        }
    }

    /**
     * {@return the sum of the tiles before this one} The last tile of a block posts the block's sum before it asks for those
     * of other blocks, so there is no long chain of waits.
     *
     * @param total in the last invocation, this tile's own sum
     */
    private static <T extends Value<T>> T awaitEarlier(int lane, int tile, int tiles, int[] board, T total, T zero) {
        boolean isLastLane = lane == GROUP - 1;
        int seat = tile % GROUP;
        T earlier = zero;
        if (lane < seat) earlier = await(board, tiles, tile - seat + lane, zero);
        if (seat == GROUP - 1) {
            T block = (isLastLane ? total : earlier).workgroupSum();
            if (isLastLane) post(board, tiles, tiles + tile / GROUP, block);
        }
        for (int block = GROUP - 1 - lane; block < tile / GROUP; block += GROUP) {
            earlier = earlier.plus(await(board, tiles, tiles + block, zero));
        }
        return earlier.workgroupSum();
    }

    /** {@return the sums that a board has room for: those of the tiles, and then those of the blocks} */
    private static int slots(int tiles) {
        return tiles + tiles / GROUP;
    }

    private static <T extends Value<T>> void post(int[] board, int tiles, int slot, T sum) {
        for (int piece = 0; piece < 2 * sum.words(); piece++) {
            int bits = (char) (sum.word(piece / 2) >>> (piece % 2 * Short.SIZE));
            Atomics.exchange(board, piece * slots(tiles) + slot, POSTED | bits);
        }
    }

    private static <T extends Value<T>> T await(int[] board, int tiles, int slot, T zero) {
        int[] pieces = new int[4];
        int marks;
        do {
            marks = POSTED;
            for (int piece = 0; piece < 2 * zero.words(); piece++) {
                pieces[piece] = Atomics.get(board, piece * slots(tiles) + slot);
                marks &= pieces[piece];
            }
        } while (marks == 0);
        return zero.withWords(pieces[1] << Short.SIZE | (char) pieces[0], pieces[3] << Short.SIZE | (char) pieces[2]);
    }
}
