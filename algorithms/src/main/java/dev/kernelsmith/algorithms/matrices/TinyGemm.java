package dev.kernelsmith.algorithms.matrices;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.BFloat16;
import dev.kernelsmith.intrinsic.Half;

/** The kernels for results that would leave nearly all of a block empty. An invocation makes one element. */
final class TinyGemm {
    private static final int GROUP = 128;
    private static final int MOST_ELEMENTS = 16 * 16;

    /** A longer sum is worth splitting, unless the batch fills the GPU. */
    private static final int SHORT_SUM = 64;

    private static final int ELEMENTS_THAT_FILL = 1 << 14;

    /** Adds the product of the elements at these indices. */
    private interface Term {
        void add(int inA, int inB);
    }

    private TinyGemm() {}

    static boolean suits(Product product) {
        long elements = (long) product.m() * product.n();
        return elements <= MOST_ELEMENTS
                && (product.k() <= SHORT_SUM || elements * product.batch() >= ELEMENTS_THAT_FILL);
    }

    @Kernel(workgroupSize = GROUP)
    static void floats(@GlobalId int i, Product product, float alpha, float[] a, float[] b, float beta, float[] c) {
        float[][] sum = new float[1][1];
        make(product, i, (inA, inB) -> sum[0][0] += a[inA] * b[inB], new Sums.OfFloats(sum, alpha, beta, c));
    }

    @Kernel(workgroupSize = GROUP)
    static void doubles(
            @GlobalId int i, Product product, double alpha, double[] a, double[] b, double beta, double[] c) {
        double[][] sum = new double[1][1];
        make(product, i, (inA, inB) -> sum[0][0] += a[inA] * b[inB], new Sums.OfDoubles(sum, alpha, beta, c));
    }

    @Kernel(workgroupSize = GROUP)
    static void shorts(
            @GlobalId int i,
            Product product,
            boolean isBFloat16,
            float alpha,
            short[] a,
            short[] b,
            float beta,
            float[] c) {
        float[][] sum = new float[1][1];
        Term term = (inA, inB) -> sum[0][0] += value(isBFloat16, a[inA]) * value(isBFloat16, b[inB]);
        make(product, i, term, new Sums.OfFloats(sum, alpha, beta, c));
    }

    private static float value(boolean isBFloat16, short bits) {
        return isBFloat16 ? BFloat16.toFloat(bits) : Half.toFloat(bits);
    }

    private static void make(Product product, int i, Term term, Sums sum) {
        int m = product.m();
        int n = product.n();
        int k = product.k();
        int item = i / n / m;
        int row = i / n % m;
        int column = i % n;
        int firstOfA = item * m * k + (product.transposesA() ? row : row * k);
        int firstOfB = item * k * n + (product.transposesB() ? column * k : column);
        int stepOfA = product.transposesA() ? m : 1;
        int stepOfB = product.transposesB() ? 1 : n;
        for (int deep = 0; deep < k; deep++) term.add(firstOfA + deep * stepOfA, firstOfB + deep * stepOfB);
        Sums.finish(sum, 0, 0, i, 1);
    }
}
