package dev.kernelsmith.algorithms.lists;

import static dev.kernelsmith.algorithms.lists.Element.doubles;
import static dev.kernelsmith.algorithms.lists.Element.floats;
import static dev.kernelsmith.algorithms.lists.Element.ints;
import static dev.kernelsmith.algorithms.lists.Element.longs;
import static dev.kernelsmith.algorithms.lists.Tiles.GROUP;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** Copies elements from or to a list of indices. */
public final class IndexedCopies {
    private IndexedCopies() {}

    public static <A> void gather(Gpu gpu, GpuBuffer<A> source, GpuBuffer<int[]> indices, GpuBuffer<A> target) {
        launch(gpu, true, source, indices, target);
    }

    public static <A> void scatter(Gpu gpu, GpuBuffer<A> source, GpuBuffer<int[]> indices, GpuBuffer<A> target) {
        launch(gpu, false, source, indices, target);
    }

    private static <A> void launch(
            Gpu gpu, boolean gathers, GpuBuffer<A> source, GpuBuffer<int[]> indices, GpuBuffer<A> target) {
        IndexedCopiesGpu kernels = new IndexedCopiesGpu(gpu);
        Grid grid = Grid.of(indices.length());
        switch (Element.of(source)) {
            case INT -> kernels.ofInts(grid, gathers, ints(source), indices, ints(target));
            case LONG -> kernels.ofLongs(grid, gathers, longs(source), indices, longs(target));
            case FLOAT -> kernels.ofFloats(grid, gathers, floats(source), indices, floats(target));
            case DOUBLE -> kernels.ofDoubles(grid, gathers, doubles(source), indices, doubles(target));
        }
    }

    @Kernel(workgroupSize = GROUP)
    static void ofInts(@GlobalId int i, boolean gathers, int[] values, int[] indices, int[] result) {
        result[gathers ? i : indices[i]] = values[gathers ? indices[i] : i];
    }

    @Kernel(workgroupSize = GROUP)
    static void ofLongs(@GlobalId int i, boolean gathers, long[] values, int[] indices, long[] result) {
        result[gathers ? i : indices[i]] = values[gathers ? indices[i] : i];
    }

    @Kernel(workgroupSize = GROUP)
    static void ofFloats(@GlobalId int i, boolean gathers, float[] values, int[] indices, float[] result) {
        result[gathers ? i : indices[i]] = values[gathers ? indices[i] : i];
    }

    @Kernel(workgroupSize = GROUP)
    static void ofDoubles(@GlobalId int i, boolean gathers, double[] values, int[] indices, double[] result) {
        result[gathers ? i : indices[i]] = values[gathers ? indices[i] : i];
    }
}
