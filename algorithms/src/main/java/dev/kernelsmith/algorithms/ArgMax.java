package dev.kernelsmith.algorithms;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.function.Consumer;

/** Finds the greatest key and its first index. */
final class ArgMax {
    record Best(int key, int index) {}

    private ArgMax() {}

    /** Has {@code search} queue its finding into a buffer, and puts the index in the result. */
    static void into(Gpu gpu, Consumer<GpuBuffer<Best[]>> search, GpuBuffer<int[]> result) {
        Require.length("result", result, 1);
        try (GpuBuffer<Best[]> best = gpu.allocate(Best[].class, 1)) {
            search.accept(best);
            new ArgMaxGpu(gpu).index(Grid.of(1), best, result);
        }
    }

    @Kernel(reduceBy = "better")
    static Best ofInts(@GlobalId int i, int[] values) {
        return new Best(values[i], i);
    }

    @Kernel(reduceBy = "better")
    static Best ofFloats(@GlobalId int i, float[] values) {
        return new Best(FloatOrder.key(values[i]), i);
    }

    @Kernel
    static void index(@GlobalId int i, Best[] best, int[] result) {
        result[i] = best[i].index;
    }

    static Best better(Best a, Best b) {
        return a.key > b.key || (a.key == b.key && a.index < b.index) ? a : b;
    }
}
