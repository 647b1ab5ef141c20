package dev.kernelsmith.algorithms;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.intrinsic.Workgroup;

/** A matrix times a vector: a workgroup for each long row, or an invocation for each short one. */
final class Gemv {
    static final int LONG_ROW = 64;

    private static final int GROUP = 128;

    private Gemv() {}

    /** As in BLAS, an old value is not read when {@code beta} is 0, so it may be NaN. */
    private static void update(float[] y, int row, float product, float beta) {
        y[row] = beta == 0 ? product : product + beta * y[row];
    }

    @Kernel(workgroupSize = GROUP)
    static void longRows(
            @LocalId int lane, @WorkgroupId int row, float alpha, float[] a, float[] x, float beta, float[] y) {
        float sum = 0;
        for (int column = lane; column < x.length; column += GROUP) sum += a[row * x.length + column] * x[column];
        sum = Workgroup.sum(sum);
        if (lane == 0) update(y, row, alpha * sum, beta);
    }

    @Kernel
    static void shortRows(@GlobalId int row, float alpha, float[] a, float[] x, float beta, float[] y) {
        float sum = 0;
        for (int column = 0; column < x.length; column++) sum += a[row * x.length + column] * x[column];
        update(y, row, alpha * sum, beta);
    }
}
