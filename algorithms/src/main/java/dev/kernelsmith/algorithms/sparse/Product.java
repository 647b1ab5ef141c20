package dev.kernelsmith.algorithms.sparse;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;

/** The two launches of a product with a matrix of this pattern. The caller has checked the lengths. */
public record Product(Gpu gpu, GpuBuffer<int[]> rowStart, GpuBuffer<int[]> column) {
    /** The rows and entries together that a workgroup takes. */
    public static final int TILE = Rows.TILE;

    /** The most rows and entries together, such that the end of the last tile is an int. */
    public static final int MOST_STEPS = Integer.MAX_VALUE - TILE;

    public void ofFloats(float alpha, GpuBuffer<float[]> value, GpuBuffer<float[]> x, float beta, GpuBuffer<float[]> y) {
        try (GpuBuffer<int[]> carries = gpu.allocate(int[].class, tiles() * Carries.WORDS)) {
            new TileProductsGpu(gpu).tilesOfFloats(Grid.workgroups(tiles()), alpha, rowStart, column, value, x, beta, y, carries);
            new CarriesGpu(gpu).ofFloats(carriesGrid(), alpha, rowStart, carries, y);
        }
    }

    public void ofDoubles(double alpha, GpuBuffer<double[]> value, GpuBuffer<double[]> x, double beta, GpuBuffer<double[]> y) {
        try (GpuBuffer<int[]> carries = gpu.allocate(int[].class, tiles() * Carries.WORDS)) {
            new TileProductsGpu(gpu).tilesOfDoubles(Grid.workgroups(tiles()), alpha, rowStart, column, value, x, beta, y, carries);
            new CarriesGpu(gpu).ofDoubles(carriesGrid(), alpha, rowStart, carries, y);
        }
    }

    private int tiles() {
        return Rows.tiles(rowStart.length() - 1, column.length());
    }

    /** Nothing is carried into the first tile. */
    private Grid carriesGrid() {
        return Grid.workgroups((tiles() - 1 + Rows.GROUP - 1) / Rows.GROUP);
    }
}
