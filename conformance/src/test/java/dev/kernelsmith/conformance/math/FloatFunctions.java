package dev.kernelsmith.conformance.math;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/** One kernel for each {@link Inexact} function on floats. */
final class FloatFunctions {
    private FloatFunctions() {}

    @Kernel
    static void sin(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.sin(x[i]);
    }

    @Kernel
    static void cos(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.cos(x[i]);
    }

    @Kernel
    static void tan(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.tan(x[i]);
    }

    @Kernel
    static void asin(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.asin(x[i]);
    }

    @Kernel
    static void acos(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.acos(x[i]);
    }

    @Kernel
    static void atan(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.atan(x[i]);
    }

    @Kernel
    static void sinh(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.sinh(x[i]);
    }

    @Kernel
    static void cosh(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.cosh(x[i]);
    }

    @Kernel
    static void tanh(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.tanh(x[i]);
    }

    @Kernel
    static void exp(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.exp(x[i]);
    }

    @Kernel
    static void expm1(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.expm1(x[i]);
    }

    @Kernel
    static void log(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.log(x[i]);
    }

    @Kernel
    static void log10(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.log10(x[i]);
    }

    @Kernel
    static void log1p(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.log1p(x[i]);
    }

    @Kernel
    static void sqrt(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.sqrt(x[i]);
    }

    @Kernel
    static void cbrt(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.cbrt(x[i]);
    }

    @Kernel
    static void toRadians(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.toRadians(x[i]);
    }

    @Kernel
    static void toDegrees(@GlobalId int i, float[] x, float[] out) {
        out[i] = (float) Math.toDegrees(x[i]);
    }

    @Kernel
    static void atan2(@GlobalId int i, float[] x, float[] y, float[] out) {
        out[i] = (float) Math.atan2(x[i], y[i]);
    }

    @Kernel
    static void pow(@GlobalId int i, float[] x, float[] y, float[] out) {
        out[i] = (float) Math.pow(x[i], y[i]);
    }

    @Kernel
    static void hypot(@GlobalId int i, float[] x, float[] y, float[] out) {
        out[i] = (float) Math.hypot(x[i], y[i]);
    }

    @Kernel
    static void divide(@GlobalId int i, float[] x, float[] y, float[] out) {
        out[i] = x[i] / y[i];
    }

    @Kernel
    static void fma(@GlobalId int i, float[] x, float[] y, float[] out) {
        out[i] = Math.fma(x[i], y[i], out[i]);
    }
}
