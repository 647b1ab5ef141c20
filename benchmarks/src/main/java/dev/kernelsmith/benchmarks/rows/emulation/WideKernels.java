package dev.kernelsmith.benchmarks.rows.emulation;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/** Loops of 64-bit arithmetic that hardly touch memory. Each kernel leaves a number that its caller can check. */
final class WideKernels {
    private WideKernels() {}

    /** Sums, products and shifts, as in a hash function or a random number generator. */
    @Kernel
    static void hash(@GlobalId int i, int steps, long[] out) {
        long state = i;
        long sum = 0;
        for (int step = 0; step < steps; step++) {
            state += 0x9E3779B97F4A7C15L;
            long mixed = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
            sum += mixed ^ (mixed >>> 27);
        }
        out[i] = sum;
    }

    /** Remainders by a divisor that differs between invocations. */
    @Kernel
    static void modular(@GlobalId int i, int steps, long[] out) {
        long modulus = 2_000_000_011L + i;
        long power = 3;
        for (int step = 0; step < steps; step++) power = (power * power + 1) % modulus;
        out[i] = power;
    }

    /** Sums and products. */
    @Kernel
    static void series(@GlobalId int i, int steps, double[] out) {
        double x = 0.5 + (i & 1023) * 0x1p-12;
        double term = 1;
        double sum = 0;
        for (int step = 0; step < steps; step++) {
            term = term * x + 0.25;
            sum += term * term;
        }
        out[i] = sum;
    }

    /** Quotients and roots. */
    @Kernel
    static void roots(@GlobalId int i, int steps, double[] out) {
        double x = 1.5 + i;
        double sum = 0;
        for (int step = 0; step < steps; step++) {
            x += 0.375;
            sum += 1 / Math.sqrt(x);
        }
        out[i] = sum;
    }

    /** Functions of {@code Math}. */
    @Kernel
    static void functions(@GlobalId int i, int steps, double[] out) {
        double x = 1.5 + (i & 1023);
        double sum = 0;
        for (int step = 0; step < steps; step++) {
            x += 0.375;
            sum += Math.log(x) + Math.sin(x);
        }
        out[i] = sum;
    }
}
