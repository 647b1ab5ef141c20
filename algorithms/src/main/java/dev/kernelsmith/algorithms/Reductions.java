package dev.kernelsmith.algorithms;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** Sums and extremes of a whole buffer, as kernels that return a value. */
final class Reductions {
    /** The launch method that queues one of the kernels here. */
    interface Queued<A> {
        void launch(Grid grid, GpuBuffer<A> values, GpuBuffer<A> result);
    }

    private Reductions() {}

    /** The result may be a slice of the values, which one launch could not take together. */
    static <A> void into(Gpu gpu, Class<A> type, Queued<A> kernel, GpuBuffer<A> values, GpuBuffer<A> result) {
        Require.length("result", result, 1);
        if (!values.overlaps(result)) {
            kernel.launch(Grid.of(values.length()), values, result);
            return;
        }
        try (GpuBuffer<A> apart = gpu.allocate(type, 1)) {
            kernel.launch(Grid.of(values.length()), values, apart);
            apart.copyTo(result);
        }
    }

    @Kernel(reduce = Reduce.SUM)
    static int sumOfInts(@GlobalId int i, int[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.SUM)
    static float sumOfFloats(@GlobalId int i, float[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.MIN)
    static int minOfInts(@GlobalId int i, int[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.MIN)
    static float minOfFloats(@GlobalId int i, float[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.MAX)
    static int maxOfInts(@GlobalId int i, int[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.MAX)
    static float maxOfFloats(@GlobalId int i, float[] values) {
        return values[i];
    }
}
