package dev.kernelsmith.examples.solver;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Reduce;

/** The kernels of the conjugate gradient method. A number that one returns reaches the next as an array of one element. */
final class Steps {
    /** The solution {@code x}, its residual {@code r}, the direction {@code p} of the next step, and the matrix times that. */
    @SuppressWarnings("ArrayRecordComponent")
    record Vectors(double[] x, double[] r, double[] p, double[] ap) {}

    /** What a step has found: {@code p * A * p} before it, and {@code r * r} after it. */
    record Progress(double curvature, double squared) {}

    private Steps() {}

    @Kernel(reduce = Reduce.SUM)
    static double start(@GlobalId int i, double[] b, Vectors v) {
        v.x[i] = 0;
        v.r[i] = b[i];
        v.p[i] = b[i];
        return b[i] * b[i];
    }

    @Kernel(reduce = Reduce.SUM)
    static double multiply(@GlobalId int row, Csr a, Vectors v) {
        v.ap[row] = a.times(row, v.p);
        return v.p[row] * v.ap[row];
    }

    /** Once the squared residual has reached the goal, the remaining steps of a graph leave the solution alone. */
    @Kernel(reduce = Reduce.SUM)
    static double descend(@GlobalId int i, double goal, double[] before, double[] curvature, Vectors v) {
        double alpha = before[0] > goal ? before[0] / curvature[0] : 0;
        v.x[i] += alpha * v.p[i];
        v.r[i] -= alpha * v.ap[i];
        return v.r[i] * v.r[i];
    }

    @Kernel
    static void turn(
            @GlobalId int i, int step, double[] before, double[] after, double[] curvature, Vectors v, Progress[] log) {
        v.p[i] = v.r[i] + (before[0] > 0 ? after[0] / before[0] : 0) * v.p[i];
        if (i == 0) log[step] = new Progress(curvature[0], after[0]);
    }
}
