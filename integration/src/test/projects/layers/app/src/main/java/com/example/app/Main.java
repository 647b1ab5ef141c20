package com.example.app;

import com.example.library.Squares;
import com.example.library.SquaresGpu;
import dev.kernelsmith.algorithms.Ints;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;

/** Prints the sum that the device gives, if Java gives the same. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Point[] points = {new Point(1, 9), new Point(2, 7), new Point(3, 5), new Point(4, 3)};
        Grid grid = Grid.of(points.length);
        int[] expected = new int[points.length];
        for (int i = 0; i < points.length; i++) {
            Kernels.mix(i, points, expected);
            Squares.square(i, expected);
        }
        try (Gpu gpu = Gpu.open();
                GpuBuffer<int[]> values = gpu.allocate(int[].class, points.length)) {
            new KernelsGpu(gpu).mix(grid, gpu.upload(points), values);
            new SquaresGpu(gpu).square(grid, values);
            if (!Arrays.equals(values.read(), expected)) throw new AssertionError("The device differs from Java");
            System.out.println(gpu.info().device() + " " + new Ints(gpu).sum(values));
        }
    }
}
