package dev.kernelsmith.conformance.math;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.FastMath;

/** One kernel for each {@link Fast} function. */
final class FastFunctions {
    private FastFunctions() {}

    @Kernel
    static void sin(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.sin(x[i]);
    }

    @Kernel
    static void cos(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.cos(x[i]);
    }

    @Kernel
    static void tan(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.tan(x[i]);
    }

    @Kernel
    static void exp(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.exp(x[i]);
    }

    @Kernel
    static void exp2(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.exp2(x[i]);
    }

    @Kernel
    static void log(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.log(x[i]);
    }

    @Kernel
    static void log2(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.log2(x[i]);
    }

    @Kernel
    static void sqrt(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.sqrt(x[i]);
    }

    @Kernel
    static void inverseSqrt(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.inverseSqrt(x[i]);
    }

    @Kernel
    static void tanh(@GlobalId int i, float[] x, float[] out) {
        out[i] = FastMath.tanh(x[i]);
    }

    @Kernel
    static void pow(@GlobalId int i, float[] x, float[] y, float[] out) {
        out[i] = FastMath.pow(x[i], y[i]);
    }
}
