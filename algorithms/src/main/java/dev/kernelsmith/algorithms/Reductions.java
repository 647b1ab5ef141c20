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

/** Reduces each tile to one element, and repeats that on the results. With no atomics, the order is always the same. */
final class Reductions {
    /** The launcher of one of the kernels here. */
    interface Step<A> {
        void launch(Grid grid, GpuBuffer<A> in, GpuBuffer<A> out);
    }

    private Reductions() {}

    static <A> void reduce(Gpu gpu, Class<A> type, Step<A> step, GpuBuffer<A> values, GpuBuffer<A> result) {
        int tiles = Tiles.count(values.length());
        if (tiles == 1) {
            step.launch(Grid.workgroups(1), values, result);
            return;
        }
        try (GpuBuffer<A> parts = gpu.allocate(type, tiles)) {
            step.launch(Grid.workgroups(tiles), values, parts);
            reduce(gpu, type, step, parts, result);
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
    static void sumInts(@LocalId int lane, @WorkgroupId int group, @Pad(0) int[] in, int[] out) {
        int sum = 0;
        for (int item = 0; item < ITEMS; item++) sum += in[group * TILE + striped(lane, item)];
        sum = Workgroup.sum(sum);
        if (lane == 0) out[group] = sum;
    }

    @Kernel
    static void sumFloats(@LocalId int lane, @WorkgroupId int group, @Pad(0) float[] in, float[] out) {
        float sum = 0;
        for (int item = 0; item < ITEMS; item++) sum += in[group * TILE + striped(lane, item)];
        sum = Workgroup.sum(sum);
        if (lane == 0) out[group] = sum;
    }

    @Kernel
    static void minInts(@LocalId int lane, @WorkgroupId int group, @Pad(Integer.MAX_VALUE) int[] in, int[] out) {
        int least = Integer.MAX_VALUE;
        for (int item = 0; item < ITEMS; item++) least = Math.min(least, in[group * TILE + striped(lane, item)]);
        least = Workgroup.min(least);
        if (lane == 0) out[group] = least;
    }

    @Kernel
    static void minFloats(
            @LocalId int lane, @WorkgroupId int group, @Pad(Float.POSITIVE_INFINITY) float[] in, float[] out) {
        float least = Float.POSITIVE_INFINITY;
        for (int item = 0; item < ITEMS; item++) least = Math.min(least, in[group * TILE + striped(lane, item)]);
        least = Workgroup.min(least);
        if (lane == 0) out[group] = least;
    }

    @Kernel
    static void maxInts(@LocalId int lane, @WorkgroupId int group, @Pad(Integer.MIN_VALUE) int[] in, int[] out) {
        int most = Integer.MIN_VALUE;
        for (int item = 0; item < ITEMS; item++) most = Math.max(most, in[group * TILE + striped(lane, item)]);
        most = Workgroup.max(most);
        if (lane == 0) out[group] = most;
    }

    @Kernel
    static void maxFloats(
            @LocalId int lane, @WorkgroupId int group, @Pad(Float.NEGATIVE_INFINITY) float[] in, float[] out) {
        float most = Float.NEGATIVE_INFINITY;
        for (int item = 0; item < ITEMS; item++) most = Math.max(most, in[group * TILE + striped(lane, item)]);
        most = Workgroup.max(most);
        if (lane == 0) out[group] = most;
    }
}
