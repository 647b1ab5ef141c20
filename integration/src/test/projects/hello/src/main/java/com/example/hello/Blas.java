package com.example.hello;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

final class Blas {
    private Blas() {}

    @Kernel
    static void saxpy(@GlobalId int i, float a, float[] x, float[] y) {
        y[i] = a * x[i] + y[i];
    }
}
