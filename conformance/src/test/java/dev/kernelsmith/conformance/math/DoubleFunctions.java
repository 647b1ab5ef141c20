package dev.kernelsmith.conformance.math;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/** One kernel for each {@link Inexact} function on doubles. */
final class DoubleFunctions {
    private DoubleFunctions() {}

    @Kernel
    static void sin(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.sin(x[i]);
    }

    @Kernel
    static void cos(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.cos(x[i]);
    }

    @Kernel
    static void tan(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.tan(x[i]);
    }

    @Kernel
    static void asin(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.asin(x[i]);
    }

    @Kernel
    static void acos(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.acos(x[i]);
    }

    @Kernel
    static void atan(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.atan(x[i]);
    }

    @Kernel
    static void sinh(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.sinh(x[i]);
    }

    @Kernel
    static void cosh(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.cosh(x[i]);
    }

    @Kernel
    static void tanh(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.tanh(x[i]);
    }

    @Kernel
    static void exp(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.exp(x[i]);
    }

    @Kernel
    static void expm1(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.expm1(x[i]);
    }

    @Kernel
    static void log(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.log(x[i]);
    }

    @Kernel
    static void log10(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.log10(x[i]);
    }

    @Kernel
    static void log1p(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.log1p(x[i]);
    }

    @Kernel
    static void sqrt(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.sqrt(x[i]);
    }

    @Kernel
    static void cbrt(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.cbrt(x[i]);
    }

    @Kernel
    static void toRadians(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.toRadians(x[i]);
    }

    @Kernel
    static void toDegrees(@GlobalId int i, double[] x, double[] out) {
        out[i] = Math.toDegrees(x[i]);
    }

    @Kernel
    static void atan2(@GlobalId int i, double[] x, double[] y, double[] out) {
        out[i] = Math.atan2(x[i], y[i]);
    }

    @Kernel
    static void pow(@GlobalId int i, double[] x, double[] y, double[] out) {
        out[i] = Math.pow(x[i], y[i]);
    }

    @Kernel
    static void hypot(@GlobalId int i, double[] x, double[] y, double[] out) {
        out[i] = Math.hypot(x[i], y[i]);
    }

    @Kernel
    static void divide(@GlobalId int i, double[] x, double[] y, double[] out) {
        out[i] = x[i] / y[i];
    }

    @Kernel
    static void fma(@GlobalId int i, double[] x, double[] y, double[] out) {
        out[i] = Math.fma(x[i], y[i], out[i]);
    }
}
