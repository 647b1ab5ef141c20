package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.GROUP;
import static dev.kernelsmith.algorithms.lists.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.lists.Tiles.TILE;
import static dev.kernelsmith.algorithms.lists.Tiles.blocked;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.IntFunction;

/**
 * Combines the values of each run, in a fixed order. A tile stores its part of each run that ends in it. What it has of a
 * run that goes on is its carry, and the carries are a shorter list of runs, whose results join those that are stored.
 */
final class RunReductions {
    private RunReductions() {}

    /**
     * Queues the work.
     *
     * @param joins whether the results are combined with those that are there
     * @param runs for each value, the index of its result
     */
    static <A> void reduce(
            Gpu gpu,
            Operator operator,
            boolean joins,
            GpuBuffer<int[]> runs,
            GpuBuffer<A> values,
            GpuBuffer<A> results) {
        RunReductionsGpu kernels = new RunReductionsGpu(gpu);
        int tiles = Tiles.count(values.length());
        Grid grid = Grid.workgroups(tiles);
        try (GpuBuffer<int[]> carryRuns = gpu.allocate(int[].class, tiles - 1);
                GpuBuffer<A> carries = gpu.allocate(values.type(), tiles - 1)) {
            switch (Element.of(values)) {
                case INT ->
                    kernels.ofInts(grid, operator, joins, runs, ints(values), carryRuns, ints(carries), ints(results));
                case LONG ->
                    kernels.ofLongs(
                            grid, operator, joins, runs, longs(values), carryRuns, longs(carries), longs(results));
                case FLOAT ->
                    kernels.ofFloats(
                            grid, operator, joins, runs, floats(values), carryRuns, floats(carries), floats(results));
                case DOUBLE ->
                    kernels.ofDoubles(
                            grid,
                            operator,
                            joins,
                            runs,
                            doubles(values),
                            carryRuns,
                            doubles(carries),
                            doubles(results));
            }
            if (tiles > 1) reduce(gpu, operator, true, carryRuns, carries, results);
        }
    }

    @Kernel
    static void ofInts(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] lastRuns,
            @Shared(GROUP) int[] tails,
            Operator operator,
            boolean joins,
            @Pad(-1) int[] runs,
            @Pad(0) int[] values,
            int[] carryRuns,
            int[] carries,
            int[] results) {
        Value.OfInt carry = ofTile(
                lane,
                group,
                lastRuns,
                operator,
                joins,
                runs,
                new Value.OfInt(0),
                new Value.OfInt[ITEMS],
                i -> new Value.OfInt(values[i]),
                i -> new Value.OfInt(tails[i]),
                (i, tail) -> tails[i] = tail.value(),
                i -> new Value.OfInt(results[i]),
                (i, result) -> results[i] = result.value());
        if (lane == GROUP - 1 && group < carries.length) {
            carryRuns[group] = lastRuns[lane];
            carries[group] = carry.value();
        }
    }

    @Kernel
    static void ofLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] lastRuns,
            @Shared(GROUP) long[] tails,
            Operator operator,
            boolean joins,
            @Pad(-1) int[] runs,
            @Pad(0) long[] values,
            int[] carryRuns,
            long[] carries,
            long[] results) {
        Value.OfLong carry = ofTile(
                lane,
                group,
                lastRuns,
                operator,
                joins,
                runs,
                new Value.OfLong(0),
                new Value.OfLong[ITEMS],
                i -> new Value.OfLong(values[i]),
                i -> new Value.OfLong(tails[i]),
                (i, tail) -> tails[i] = tail.value(),
                i -> new Value.OfLong(results[i]),
                (i, result) -> results[i] = result.value());
        if (lane == GROUP - 1 && group < carries.length) {
            carryRuns[group] = lastRuns[lane];
            carries[group] = carry.value();
        }
    }

    @Kernel
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] lastRuns,
            @Shared(GROUP) float[] tails,
            Operator operator,
            boolean joins,
            @Pad(-1) int[] runs,
            @Pad(0) float[] values,
            int[] carryRuns,
            float[] carries,
            float[] results) {
        Value.OfFloat carry = ofTile(
                lane,
                group,
                lastRuns,
                operator,
                joins,
                runs,
                new Value.OfFloat(0),
                new Value.OfFloat[ITEMS],
                i -> new Value.OfFloat(values[i]),
                i -> new Value.OfFloat(tails[i]),
                (i, tail) -> tails[i] = tail.value(),
                i -> new Value.OfFloat(results[i]),
                (i, result) -> results[i] = result.value());
        if (lane == GROUP - 1 && group < carries.length) {
            carryRuns[group] = lastRuns[lane];
            carries[group] = carry.value();
        }
    }

    @Kernel
    static void ofDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            @Shared(GROUP) int[] lastRuns,
            @Shared(GROUP) double[] tails,
            Operator operator,
            boolean joins,
            @Pad(-1) int[] runs,
            @Pad(0) double[] values,
            int[] carryRuns,
            double[] carries,
            double[] results) {
        Value.OfDouble carry = ofTile(
                lane,
                group,
                lastRuns,
                operator,
                joins,
                runs,
                new Value.OfDouble(0),
                new Value.OfDouble[ITEMS],
                i -> new Value.OfDouble(values[i]),
                i -> new Value.OfDouble(tails[i]),
                (i, tail) -> tails[i] = tail.value(),
                i -> new Value.OfDouble(results[i]),
                (i, result) -> results[i] = result.value());
        if (lane == GROUP - 1 && group < carries.length) {
            carryRuns[group] = lastRuns[lane];
            carries[group] = carry.value();
        }
    }

    /** {@return what the tile has, up to this invocation's last item, of a run that goes on after it} */
    private static <T extends Value<T>> T ofTile(
            int lane,
            int group,
            int[] lastRuns,
            Operator operator,
            boolean joins,
            int[] runs,
            T zero,
            T[] own,
            IntFunction<T> values,
            IntFunction<T> fromTails,
            Value.Sink<T> toTails,
            IntFunction<T> fromResults,
            Value.Sink<T> toResults) {
        T neutral = Operator.neutral(operator, zero);
        int first = group * TILE + blocked(lane, 0);
        int[] run = new int[ITEMS + 1];
        for (int item = 0; item <= ITEMS; item++) run[item] = runs[first + item];
        for (int item = 0; item < ITEMS; item++) own[item] = values.apply(first + item);

        // An invocation's tail is its part of its last run. A scan adds the parts of the invocations before it.
        int last = run[ITEMS - 1];
        T tail = neutral;
        for (int item = 0; item < ITEMS; item++) {
            if (run[item] == last) tail = combine(operator, tail, own[item]);
        }
        lastRuns[lane] = last;
        toTails.set(lane, tail);
        Workgroup.barrier();
        for (int distance = 1; distance < GROUP; distance *= 2) {
            if (lane >= distance && lastRuns[lane - distance] == last)
                tail = combine(operator, fromTails.apply(lane - distance), tail);
            Workgroup.barrier();
            toTails.set(lane, tail);
            Workgroup.barrier();
        }

        T total = lane > 0 && lastRuns[lane - 1] == run[0] ? fromTails.apply(lane - 1) : neutral;
        for (int item = 0; item < ITEMS; item++) {
            total = combine(operator, total, own[item]);
            // A run is negative past the end.
            if (run[item] != run[item + 1]) {
                toResults.set(run[item], joins ? combine(operator, total, fromResults.apply(run[item])) : total);
                total = neutral;
            }
        }
        return total;
    }

    private static <T extends Value<T>> T combine(Operator operator, T a, T b) {
        return operator == Operator.SUM ? a.plus(b) : operator == Operator.MIN ? a.min(b) : a.max(b);
    }
}
