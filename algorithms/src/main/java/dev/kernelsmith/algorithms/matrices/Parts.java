package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/** The kernels that add up the parts of a split product, always in the same order, and update the result. */
final class Parts {
    private Parts() {}

    @Kernel
    static void floats(@GlobalId int i, int count, float[] parts, float alpha, float beta, float[] result) {
        float[][] sum = new float[1][1];
        for (int part = 0; part < count; part++) sum[0][0] += parts[part * result.length + i];
        Sums.finish(new Sums.OfFloats(sum, alpha, beta, result), 0, 0, i, 1);
    }

    @Kernel
    static void doubles(@GlobalId int i, int count, double[] parts, double alpha, double beta, double[] result) {
        double[][] sum = new double[1][1];
        for (int part = 0; part < count; part++) sum[0][0] += parts[part * result.length + i];
        Sums.finish(new Sums.OfDoubles(sum, alpha, beta, result), 0, 0, i, 1);
    }
}
