package dev.kernelsmith.algorithms;

import static dev.kernelsmith.algorithms.Tiles.ITEMS;
import static dev.kernelsmith.algorithms.Tiles.TILE;
import static dev.kernelsmith.algorithms.Tiles.striped;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;

/** Reduces each span to one element, and then those to one. With no atomics, the order is always the same. */
final class Reductions {
    /** The launcher of one of the kernels here. */
    interface Step<A> {
        void launch(Grid grid, int span, GpuBuffer<A> in, GpuBuffer<A> out);
    }

    private interface FloatBinaryOperator {
        float apply(float a, float b);
    }

    private Reductions() {}

    static <A> void reduce(Gpu gpu, Class<A> type, Step<A> step, GpuBuffer<A> values, GpuBuffer<A> result) {
        int spans = Tiles.spans(values.length());
        if (spans == 1) {
            into(gpu, type, values, result, out -> step.launch(Grid.workgroups(1), 1, values, out));
            return;
        }
        try (GpuBuffer<A> parts = gpu.allocate(type, spans)) {
            step.launch(Grid.workgroups(spans), Tiles.span(values.length()), values, parts);
            step.launch(Grid.workgroups(1), Tiles.count(spans), parts, result);
        }
    }

    /** Has {@code reduction} write a result that may be a slice of the values, which one launch could not take together. */
    static <A> void into(
            Gpu gpu, Class<A> type, GpuBuffer<?> values, GpuBuffer<A> result, Consumer<GpuBuffer<A>> reduction) {
        if (!values.overlaps(result)) {
            reduction.accept(result);
            return;
        }
        try (GpuBuffer<A> apart = gpu.allocate(type, 1)) {
            reduction.accept(apart);
            apart.copyTo(result);
        }
    }

    /** {@return an array of one element, which {@code reduction} has written} */
    static <A> A read(Gpu gpu, Class<A> type, Consumer<GpuBuffer<A>> reduction) {
        try (GpuBuffer<A> result = gpu.allocate(type, 1)) {
            reduction.accept(result);
            return result.read();
        }
    }

    @Kernel
    static void sumInts(@LocalId int lane, @WorkgroupId int group, int span, @Pad(0) int[] in, int[] out) {
        int sum = Workgroup.sum(fold(lane, group, span, in, 0, (a, b) -> a + b));
        if (lane == 0) out[group] = sum;
    }

    @Kernel
    static void sumFloats(@LocalId int lane, @WorkgroupId int group, int span, @Pad(0) float[] in, float[] out) {
        float sum = Workgroup.sum(foldFloats(lane, group, span, in, 0, (a, b) -> a + b));
        if (lane == 0) out[group] = sum;
    }

    @Kernel
    static void minInts(
            @LocalId int lane, @WorkgroupId int group, int span, @Pad(Integer.MAX_VALUE) int[] in, int[] out) {
        int least = Workgroup.min(fold(lane, group, span, in, Integer.MAX_VALUE, Math::min));
        if (lane == 0) out[group] = least;
    }

    @Kernel
    static void minFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            int span,
            @Pad(Float.POSITIVE_INFINITY) float[] in,
            float[] out) {
        float least = Workgroup.min(foldFloats(lane, group, span, in, Float.POSITIVE_INFINITY, Math::min));
        if (lane == 0) out[group] = least;
    }

    @Kernel
    static void maxInts(
            @LocalId int lane, @WorkgroupId int group, int span, @Pad(Integer.MIN_VALUE) int[] in, int[] out) {
        int most = Workgroup.max(fold(lane, group, span, in, Integer.MIN_VALUE, Math::max));
        if (lane == 0) out[group] = most;
    }

    @Kernel
    static void maxFloats(
            @LocalId int lane,
            @WorkgroupId int group,
            int span,
            @Pad(Float.NEGATIVE_INFINITY) float[] in,
            float[] out) {
        float most = Workgroup.max(foldFloats(lane, group, span, in, Float.NEGATIVE_INFINITY, Math::max));
        if (lane == 0) out[group] = most;
    }

    private static int fold(int lane, int group, int span, int[] in, int neutral, IntBinaryOperator combine) {
        int result = neutral;
        int end = Tiles.end(group, span, in.length);
        for (int tile = group * span; tile < end; tile++) {
            for (int item = 0; item < ITEMS; item++)
                result = combine.applyAsInt(result, in[tile * TILE + striped(lane, item)]);
        }
        return result;
    }

    /** Each tile is folded by itself first, which keeps a long sum's rounding errors small. */
    private static float foldFloats(
            int lane, int group, int span, float[] in, float neutral, FloatBinaryOperator combine) {
        float result = neutral;
        int end = Tiles.end(group, span, in.length);
        for (int tile = group * span; tile < end; tile++) {
            float part = in[tile * TILE + striped(lane, 0)];
            for (int item = 1; item < ITEMS; item++) part = combine.apply(part, in[tile * TILE + striped(lane, item)]);
            result = combine.apply(result, part);
        }
        return result;
    }
}
