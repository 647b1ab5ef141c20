package com.example.app;

import com.example.app.steps.Steps;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;

/** A kernel among the tests, with a helper from the main sources. Then all that {@link Main} does. */
final class Checks {
    private Checks() {}

    @Kernel
    static void step(@GlobalId int i, int[] out) {
        out[i] = Steps.of(i);
    }

    public static void main(String[] arguments) {
        int[] out = new int[1];
        try (Gpu gpu = Gpu.open()) {
            new ChecksGpu(gpu).step(Grid.of(1), out);
        }
        if (out[0] != Steps.of(0)) throw new AssertionError("The device differs from Java");
        Main.main(arguments);
    }
}
