package dev.kernelsmith.algorithms.sparse;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** The three launches of a product with a matrix of this pattern. The caller has checked the lengths. */
public record Product(Gpu gpu, GpuBuffer<int[]> rowStart, GpuBuffer<int[]> column) {
    // The rows and entries together that a workgroup takes.
    public static final int FLOAT_TILE = Tiles.FLOAT_ITEMS * Tiles.GROUP;
    public static final int DOUBLE_TILE = Tiles.DOUBLE_ITEMS * Tiles.GROUP;

    /** The most rows and entries together, such that the end of the last tile is an int. */
    public static final int MOST_STEPS = Integer.MAX_VALUE - FLOAT_TILE;

    private interface Launches {
        void queue(Grid tiles, Grid carries, GpuBuffer<int[]> notes);
    }

    public void ofFloats(
            float alpha, GpuBuffer<float[]> value, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y) {
        run(FLOAT_TILE, (tiles, carries, notes) -> {
            new TileProductsGpu(gpu).ofFloats(tiles, alpha, rowStart, column, value, x, beta, y, notes);
            new CarriesGpu(gpu).ofFloats(carries, alpha, rowStart, notes, y);
        });
    }

    public void ofDoubles(
            double alpha, GpuBuffer<double[]> value, GpuBuffer<double[]> x, double beta, GpuBuffer<double[]> y) {
        run(DOUBLE_TILE, (tiles, carries, notes) -> {
            new TileProductsGpu(gpu).ofDoubles(tiles, alpha, rowStart, column, value, x, beta, y, notes);
            new CarriesGpu(gpu).ofDoubles(carries, alpha, rowStart, notes, y);
        });
    }

    private void run(int steps, Launches launches) {
        // Even a matrix without rows has a tile. Nothing is carried into the first.
        int tiles = (rowStart.length() - 1 + column.length()) / steps + 1;
        Grid carries = Grid.workgroups((tiles - 1 + Tiles.GROUP - 1) / Tiles.GROUP);
        try (GpuBuffer<int[]> notes = gpu.allocate(int[].class, tiles * Tiles.NOTE)) {
            new TilesGpu(gpu).cut(Grid.of(Math.max(tiles, rowStart.length())), steps, column.length(), rowStart, notes);
            launches.queue(Grid.workgroups(tiles), carries, notes);
        }
    }
}
