package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.GROUP;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.IntFunction;

/**
 * Prefix sums. Each tile posts its sum on a board, and so does each block of {@code GROUP} tiles. A tile adds up the blocks
 * and tiles before it, and scans itself from there. The order of those additions never depends on timing.
 *
 * <p>Where workgroups may wait for each other, one launch does all that. Elsewhere each kind of sum is posted by a launch
 * of its own, so that no workgroup finds one missing.
 */
public final class Scans {
    /** An odd number of 16-byte vectors, so that invocations which each write their own run use different banks. */
    private static final int NARROW_ITEMS = 20;

    private static final int WIDE_ITEMS = NARROW_ITEMS / 2;

    public static final int NARROW_TILE = GROUP * NARROW_ITEMS;
    public static final int WIDE_TILE = GROUP * WIDE_ITEMS;

    /** A sum is posted in pieces of 16 bits that each have this mark, since nothing orders two atomic writes. */
    private static final int POSTED = 1 << Short.SIZE;

    /** What a launch does. */
    enum Stage {
        POST_TILES,
        POST_BLOCKS,
        FINISH,
        ALL
    }

    private Scans() {}

    public static <A> void scan(Gpu gpu, boolean inclusive, GpuBuffer<A> values, GpuBuffer<A> sums) {
        GpuBuffer<A> in = sourceFor(values, sums);
        Element element = Element.of(in);
        int tiles = Tiles.cover(in.length(), element.isWide() ? WIDE_TILE : NARROW_TILE);
        int pieces = element.bits() / Short.SIZE;
        boolean waits = tiles > 1 && Tickets.mayWait(gpu);
        try (GpuBuffer<int[]> ticket = gpu.allocate(int[].class, waits ? 1 : 0);
                GpuBuffer<int[]> board = gpu.allocate(int[].class, tiles > 1 ? pieces * slots(tiles) : 0)) {
            if (waits) {
                launch(gpu, tiles, Stage.ALL, tiles, inclusive, ticket, board, in, sums);
                return;
            }
            if (tiles > 1) {
                // Nothing comes after the last tile, so only whole tiles post their sums.
                try (GpuBuffer<A> none = gpu.allocate(in.type(), 0)) {
                    launch(gpu, tiles - 1, Stage.POST_TILES, tiles, inclusive, ticket, board, in, none);
                    launch(gpu, (tiles - 1) / GROUP, Stage.POST_BLOCKS, tiles, inclusive, ticket, board, in, none);
                }
            }
            launch(gpu, tiles, Stage.FINISH, tiles, inclusive, ticket, board, in, sums);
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
            int groups,
            Stage stage,
            int tiles,
            boolean inclusive,
            GpuBuffer<int[]> ticket,
            GpuBuffer<int[]> board,
            GpuBuffer<A> in,
            GpuBuffer<A> out) {
        ScansGpu kernels = new ScansGpu(gpu);
        Grid grid = Grid.workgroups(groups);
        switch (Element.of(in)) {
            case INT -> {
                if (in == out) kernels.ofIntsInPlace(grid, stage, tiles, inclusive, ticket, board, ints(out));
                else kernels.ofInts(grid, stage, tiles, inclusive, ticket, board, ints(in), ints(out));
            }
            case LONG -> kernels.ofLongs(grid, stage, tiles, inclusive, ticket, board, longs(in), longs(out));
            case FLOAT -> kernels.ofFloats(grid, stage, tiles, inclusive, ticket, board, floats(in), floats(out));
            case DOUBLE -> kernels.ofDoubles(grid, stage, tiles, inclusive, ticket, board, doubles(in), doubles(out));
        }
    }

    @Kernel(boundsChecks = false)
    static void ofInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(NARROW_TILE) int[] local,
            Stage stage,
            int tiles,
            boolean inclusive,
            int[] ticket,
            int[] board,
            int[] in,
            int[] out) {
        scanTile(
                lane,
                group,
                stage,
                tiles,
                inclusive,
                ticket,
                board,
                in.length,
                out.length,
                new Value.OfInt(0),
                new Value.OfInt[NARROW_ITEMS],
                i -> new Value.OfInt(in[i]),
                (i, sum) -> local[i] = sum.value(),
                i -> new Value.OfInt(local[i]),
                (i, sum) -> out[i] = sum.value());
    }

    /** Given one array twice, {@link #ofInts} would have to expect that it is also the board, and access it atomically. */
    @Kernel(boundsChecks = false)
    static void ofIntsInPlace(@LocalId int lane, @WorkgroupId int group, @Shared(NARROW_TILE) int[] local, Stage stage, int tiles, boolean inclusive, int[] ticket, int[] board, int[] values) {
        ofInts(lane, group, local, stage, tiles, inclusive, ticket, board, values, values);
    }

    @Kernel(boundsChecks = false)
    static void ofLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(WIDE_TILE) long[] local,
            Stage stage,
            int tiles,
            boolean inclusive,
            int[] ticket,
            int[] board,
            long[] in,
            long[] out) {
        scanTile(
                lane,
                group,
                stage,
                tiles,
                inclusive,
                ticket,
                board,
                in.length,
                out.length,
                new Value.OfLong(0),
                new Value.OfLong[WIDE_ITEMS],
                i -> new Value.OfLong(in[i]),
                (i, sum) -> local[i] = sum.value(),
                i -> new Value.OfLong(local[i]),
                (i, sum) -> out[i] = sum.value());
    }

    @Kernel(boundsChecks = false)
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(NARROW_TILE) float[] local,
            Stage stage,
            int tiles,
            boolean inclusive,
            int[] ticket,
            int[] board,
            float[] in,
            float[] out) {
        scanTile(
                lane,
                group,
                stage,
                tiles,
                inclusive,
                ticket,
                board,
                in.length,
                out.length,
                new Value.OfFloat(0),
                new Value.OfFloat[NARROW_ITEMS],
                i -> new Value.OfFloat(in[i]),
                (i, sum) -> local[i] = sum.value(),
                i -> new Value.OfFloat(local[i]),
                (i, sum) -> out[i] = sum.value());
    }

    @Kernel(boundsChecks = false)
    static void ofDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(WIDE_TILE) double[] local,
            Stage stage,
            int tiles,
            boolean inclusive,
            int[] ticket,
            int[] board,
            double[] in,
            double[] out) {
        scanTile(
                lane,
                group,
                stage,
                tiles,
                inclusive,
                ticket,
                board,
                in.length,
                out.length,
                new Value.OfDouble(0),
                new Value.OfDouble[WIDE_ITEMS],
                i -> new Value.OfDouble(in[i]),
                (i, sum) -> local[i] = sum.value(),
                i -> new Value.OfDouble(local[i]),
                (i, sum) -> out[i] = sum.value());
    }

    private static <T extends Value<T>> void scanTile(
            int lane,
            int group,
            Stage stage,
            int tiles,
            boolean inclusive,
            int[] ticket,
            int[] board,
            int inLength,
            int outLength,
            T zero,
            T[] own,
            IntFunction<T> in,
            Value.Sink<T> toLocal,
            IntFunction<T> fromLocal,
            Value.Sink<T> out) {
        int items = own.length;
        int tile = stage == Stage.POST_BLOCKS ? group * GROUP + GROUP - 1 : group;
        if (stage == Stage.ALL) tile = Tickets.take(lane, tiles, ticket, 0);
        int start = tile * GROUP * items;
        if (Tiles.isWhole(start, GROUP * items, inLength)) {
            // A sum alone can take the elements in the order that loads best.
            if (stage == Stage.POST_TILES) {
                for (int item = 0; item < items; item++) own[item] = in.apply(start + striped(lane, item, zero.words()));
            } else {
                for (int item = 0; item < items; item++) own[item] = in.apply(start + lane * items + item);
            }
        } else {
            for (int item = 0; item < items; item++) {
                int place = lane * items + item;
                T loaded = in.apply(start + Math.min(place, inLength - start - 1));
                own[item] = place < inLength - start ? loaded : zero;
            }
        }
        T sum = zero;
        for (int item = 0; item < items; item++) sum = sum.plus(own[item]);
        T before = sum.workgroupExclusiveSum();
        T total = before.plus(sum);

        boolean isLastLane = lane == GROUP - 1;
        if (isLastLane && (stage == Stage.POST_TILES || stage == Stage.ALL)) post(board, tiles, tile, total);
        if (stage == Stage.POST_TILES) return;

        for (int item = 0; item < items; item++) {
            T after = before.plus(own[item]);
            own[item] = inclusive ? after : before;
            before = after;
        }
        // The results pass through shared memory, so that neighbouring invocations store neighbouring elements.
        for (int item = 0; item < items; item++) toLocal.set(lane * items + item, own[item]);

        int seat = tile % GROUP;
        T earlier = zero;
        if (lane < seat) earlier = await(board, tiles, tile - seat + lane, zero);
        if (seat == GROUP - 1 && stage != Stage.FINISH) {
            T block = (isLastLane ? total : earlier).workgroupSum();
            if (isLastLane) post(board, tiles, tiles + tile / GROUP, block);
        }
        if (stage == Stage.POST_BLOCKS) return;
        for (int block = GROUP - 1 - lane; block < tile / GROUP; block += GROUP) {
            earlier = earlier.plus(await(board, tiles, tiles + block, zero));
        }
        T offset = earlier.workgroupSum();
        for (int item = 0; item < items; item++)
            own[item] = offset.plus(fromLocal.apply(striped(lane, item, zero.words())));
        if (Tiles.isWhole(start, GROUP * items, outLength)) {
            for (int item = 0; item < items; item++) out.set(start + striped(lane, item, zero.words()), own[item]);
            return;
        }
        for (int item = 0; item < items; item++) {
            int place = striped(lane, item, zero.words());
            if (place < outLength - start) out.set(start + place, own[item]);
        }
    }

    /** {@return a place in the tile such that neighbouring invocations get neighbouring vectors of 16 bytes} */
    private static int striped(int lane, int item, int words) {
        int vector = 4 / words;
        return item / vector * (vector * GROUP) + lane * vector + item % vector;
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
