package dev.kernelsmith.standin.contract;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.Atomics;

/** The kernels with which the driver's contract is tested. */
final class Samples {
    static final int[] PRIMES = {2, 3, 5, 7};

    private Samples() {}

    @Kernel
    static void axpy(@GlobalId int i, int a, int[] x, int[] y) {
        y[i] = a * x[i] + y[i];
    }

    @Kernel
    static void mark(@GlobalId int i, int base, int[] out) {
        out[i] = base + i;
    }

    @Kernel
    static void markBytes(@GlobalId int i, byte[] out) {
        out[i] = (byte) (i >> 3);
    }

    @Kernel
    static void twiceAt(@GlobalId int i, int first, long[] values) {
        values[first + i] *= 2;
    }

    @Kernel
    static void lookUp(@GlobalId int i, float[] unused, int[] out) {
        out[i] = PRIMES[i] + unused.length;
    }

    @Kernel(workgroupSize = {1, 1})
    static void countRows(@GlobalId(Axis.X) int x, @GlobalId(Axis.Y) int y, int[] counts) {
        Atomics.add(counts, y, x + 1);
    }

    @Kernel(workgroupSize = 1)
    static void count(@GlobalId int i, int[] counts) {
        Atomics.add(counts, i, 1);
    }

    @Kernel
    static void faultAtHundreds(@GlobalId int i, int[] count, int[] out) {
        out[count[0] % 100 == 0 ? count[0] : i] = 0;
    }

    @Kernel
    static void say(@GlobalId int i, int base) {
        System.out.println("new " + (base + i));
    }
}
