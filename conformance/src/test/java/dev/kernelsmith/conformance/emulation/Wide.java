package dev.kernelsmith.conformance.emulation;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.intrinsic.Atomics;
import dev.kernelsmith.intrinsic.Subgroup;
import dev.kernelsmith.intrinsic.Workgroup;

/** Kernels that keep longs and doubles in each kind of place. */
final class Wide {
    static final long[] WEIGHTS = {1L << 40, -3, Long.MAX_VALUE};
    static final double UNIT = Math.sqrt(0.1);

    record Trade(int day, long volume, double price) {}

    private Wide() {}

    @Kernel
    static void arithmetic(@GlobalId int i, double[] a, double[] b, double[] c, double[] out) {
        out[5 * i] = a[i] + b[i];
        out[5 * i + 1] = a[i] * b[i];
        out[5 * i + 2] = a[i] / b[i];
        out[5 * i + 3] = Math.sqrt(a[i]);
        out[5 * i + 4] = Math.fma(a[i], b[i], c[i]);
    }

    @Kernel
    static void scale(@GlobalId int i, long factor, long[] x, long[] y) {
        y[i] += factor * x[i];
    }

    @Kernel
    static void reprice(@GlobalId int i, Trade last, Trade[] trades) {
        long[] local = new long[70];
        local[trades[i].day() % 70] = trades[i].volume() + WEIGHTS[i % 3];
        trades[i] = new Trade(i, local[i % 70] - last.volume(), trades[i].price() * UNIT - last.price());
    }

    @Kernel(workgroupSize = 64)
    static void together(
            @GlobalId int i, @LocalId int lane, @Shared(64) long[] tile, @Pad(0) long[] x, long[] out, long[] total) {
        tile[lane] = x[i];
        long sum = Workgroup.sum(x[i]);
        long before = Workgroup.exclusiveSum(x[i]);
        out[i] = tile[63 - lane] + (sum ^ before);
        Atomics.add(total, 0, x[i]);
    }

    @Kernel(reduce = Reduce.SUM)
    static double halves(@GlobalId int i, long[] x) {
        return (x[i] >> 24) * 0.5;
    }

    @Kernel
    static void positive(@GlobalId int i, long[] x, double limit) {
        if (x[i] < 0) throw new IllegalArgumentException(x[i] + " is below " + limit);
    }

    @Kernel(workgroupSize = 64)
    static void lanes(@GlobalId int i, int[] out) {
        out[i] = Subgroup.size() * 1000 + Subgroup.inclusiveSum(1);
    }
}
