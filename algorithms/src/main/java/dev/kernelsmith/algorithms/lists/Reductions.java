package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.lists.Tiles.TILE;
import static dev.kernelsmith.algorithms.lists.Tiles.striped;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;

/** Reduces each span to one element, and then those to one. With no atomics, the order is always the same. */
public final class Reductions {
    private Reductions() {}

    public static <A> void reduce(Gpu gpu, Operator operator, GpuBuffer<A> values, GpuBuffer<A> result) {
        reduce(gpu, operator, false, values, values, result);
    }

    public static <A> void dot(Gpu gpu, GpuBuffer<A> x, GpuBuffer<A> y, GpuBuffer<A> result) {
        reduce(gpu, Operator.SUM, true, x, y, result);
    }

    /** Puts the sum of each tile in {@code sums}. */
    static <A> void sumTiles(Gpu gpu, GpuBuffer<A> values, GpuBuffer<A> sums) {
        launch(gpu, Operator.SUM, false, 1, values, values, sums);
    }

    private static <A> void reduce(
            Gpu gpu, Operator operator, boolean multiplies, GpuBuffer<A> x, GpuBuffer<A> y, GpuBuffer<A> result) {
        int spans = Tiles.spans(x.length());
        // One launch could not take a result that is a slice of the values.
        if (spans == 1 && !x.overlaps(result) && !y.overlaps(result)) {
            launch(gpu, operator, multiplies, 1, x, y, result);
            return;
        }
        try (GpuBuffer<A> parts = gpu.allocate(x.type(), spans)) {
            launch(gpu, operator, multiplies, Tiles.span(x.length()), x, y, parts);
            launch(gpu, operator, false, Tiles.count(spans), parts, parts, result);
        }
    }

    private static <A> void launch(
            Gpu gpu,
            Operator operator,
            boolean multiplies,
            int span,
            GpuBuffer<A> x,
            GpuBuffer<A> y,
            GpuBuffer<A> out) {
        ReductionsGpu kernels = new ReductionsGpu(gpu);
        Grid grid = Grid.workgroups(out.length());
        switch (Element.of(x)) {
            case INT -> kernels.ofInts(grid, operator, multiplies, span, ints(x), ints(y), ints(out));
            case LONG -> kernels.ofLongs(grid, operator, multiplies, span, longs(x), longs(y), longs(out));
            case FLOAT -> kernels.ofFloats(grid, operator, multiplies, span, floats(x), floats(y), floats(out));
            case DOUBLE -> kernels.ofDoubles(grid, operator, multiplies, span, doubles(x), doubles(y), doubles(out));
        }
    }

    @Kernel
    static void ofInts(
            @LocalId int lane,
            @WorkgroupId int group,
            Operator operator,
            boolean multiplies,
            int span,
            @Pad(0) int[] x,
            @Pad(0) int[] y,
            int[] out) {
        Value.OfInt result = ofSpan(
                lane,
                group,
                operator,
                multiplies,
                span,
                x.length,
                y.length,
                new Value.OfInt(0),
                new Value.OfInt[ITEMS],
                i -> new Value.OfInt(x[i]),
                i -> new Value.OfInt(y[i]));
        if (lane == 0) out[group] = result.value();
    }

    @Kernel
    static void ofLongs(
            @LocalId int lane,
            @WorkgroupId int group,
            Operator operator,
            boolean multiplies,
            int span,
            @Pad(0) long[] x,
            @Pad(0) long[] y,
            long[] out) {
        Value.OfLong result = ofSpan(
                lane,
                group,
                operator,
                multiplies,
                span,
                x.length,
                y.length,
                new Value.OfLong(0),
                new Value.OfLong[ITEMS],
                i -> new Value.OfLong(x[i]),
                i -> new Value.OfLong(y[i]));
        if (lane == 0) out[group] = result.value();
    }

    @Kernel
    static void ofFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            Operator operator,
            boolean multiplies,
            int span,
            @Pad(0) float[] x,
            @Pad(0) float[] y,
            float[] out) {
        Value.OfFloat result = ofSpan(
                lane,
                group,
                operator,
                multiplies,
                span,
                x.length,
                y.length,
                new Value.OfFloat(0),
                new Value.OfFloat[ITEMS],
                i -> new Value.OfFloat(x[i]),
                i -> new Value.OfFloat(y[i]));
        if (lane == 0) out[group] = result.value();
    }

    @Kernel
    static void ofDoubles(
            @LocalId int lane,
            @WorkgroupId int group,
            Operator operator,
            boolean multiplies,
            int span,
            @Pad(0) double[] x,
            @Pad(0) double[] y,
            double[] out) {
        Value.OfDouble result = ofSpan(
                lane,
                group,
                operator,
                multiplies,
                span,
                x.length,
                y.length,
                new Value.OfDouble(0),
                new Value.OfDouble[ITEMS],
                i -> new Value.OfDouble(x[i]),
                i -> new Value.OfDouble(y[i]));
        if (lane == 0) out[group] = result.value();
    }

    private static <T extends Value<T>> T ofSpan(
            int lane,
            int group,
            Operator operator,
            boolean multiplies,
            int span,
            int length,
            int yLength,
            T zero,
            T[] own,
            IntFunction<T> x,
            IntFunction<T> y) {
        T neutral = Operator.neutral(operator, zero);
        T result = neutral;
        int end = Tiles.end(group, span, length);
        for (int tile = group * span; tile < end; tile++) {
            int start = tile * TILE;
            load(lane, start, length, neutral, x, (item, value) -> own[item] = value);
            if (multiplies) load(lane, start, yLength, zero, y, (item, value) -> own[item] = own[item].times(value));
            if (operator == Operator.SUM) result = fold(result, own, (a, b) -> a.plus(b));
            else if (operator == Operator.MIN) result = fold(result, own, (a, b) -> a.min(b));
            else result = fold(result, own, (a, b) -> a.max(b));
        }
        if (operator == Operator.SUM) return result.workgroupSum();
        return operator == Operator.MIN ? result.workgroupMin() : result.workgroupMax();
    }

    private static <T extends Value<T>> void load(
            int lane, int start, int length, T padding, IntFunction<T> in, Value.Sink<T> items) {
        if (Tiles.isWhole(start, TILE, length)) {
            for (int item = 0; item < ITEMS; item++) items.set(item, in.apply(start + striped(lane, item)));
        } else {
            for (int item = 0; item < ITEMS; item++) {
                T value = in.apply(start + striped(lane, item));
                items.set(item, striped(lane, item) < length - start ? value : padding);
            }
        }
    }

    /** The items are folded by themselves first, which keeps a long sum's rounding errors small. */
    private static <T extends Value<T>> T fold(T earlier, T[] own, BinaryOperator<T> combine) {
        T part = own[0];
        for (int item = 1; item < ITEMS; item++) part = combine.apply(part, own[item]);
        return combine.apply(earlier, part);
    }
}
