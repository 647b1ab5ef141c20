package com.example.library;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

public final class Squares {
    private static final int[] SIGNS = {1, -1};

    private Squares() {}

    /** Squares each of the values, and negates every other one. Compare {@link Curves#bend(int)}. */
    @Kernel
    public static void square(@GlobalId int i, int[] values) {
        values[i] *= values[i] * SIGNS[i % 2];
    }
}
