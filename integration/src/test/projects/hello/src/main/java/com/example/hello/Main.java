package com.example.hello;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;
import java.util.Arrays;

public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        float[] x = {1, 2, 3};
        float[] y = {10, 20, 30};
        try (Gpu gpu = Gpu.open()) {
            new BlasGpu(gpu).saxpy(Grid.of(x.length), 2f, x, y);
            System.out.println(gpu.info().device() + " " + Arrays.toString(y));
        }
    }
}
