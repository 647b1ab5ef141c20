package dev.kernelsmith.conformance.records;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import java.util.Random;

/** The records and kernels that several cases share. */
public final class Sparse {
    private Sparse() {}

    /** A matrix in compressed rows. */
    public record Csr(int[] rowStart, int[] column, double[] value) {
        /** Small whole numbers, whose sums are exact whether or not products are fused. */
        static Csr random(int size) {
            Random random = new Random(size);
            int[] rowStart = new int[size + 1];
            for (int row = 0; row < size; row++) rowStart[row + 1] = rowStart[row] + random.nextInt(6);
            return new Csr(
                    rowStart,
                    random.ints(rowStart[size], 0, size).toArray(),
                    random.ints(rowStart[size], -9, 10).asDoubleStream().toArray());
        }

        public double rowTimes(int row, double[] x) {
            double sum = 0;
            for (int k = rowStart[row]; k < rowStart[row + 1]; k++) sum += value[k] * x[column[k]];
            return sum;
        }
    }

    /** Two arrays, which may be one. */
    public record Pair(int[] from, int step, int[] to) {}

    /** A record of records of arrays. */
    public record Nest(long bias, Pair pair, short[][] rows) {}

    @Kernel
    static void multiply(@GlobalId int row, Csr a, double[] x, double[] y) {
        y[row] = a.rowTimes(row, x);
    }

    @Kernel
    static void advance(@GlobalId int i, Pair p) {
        p.to()[i] += p.step();
        p.to()[i] += p.from()[i];
    }

    @Kernel
    static void nested(@GlobalId int i, Nest n) {
        n.pair().to()[i] = (int) n.bias() + n.pair().from()[i] * n.pair().step() + n.rows()[i][1];
    }
}
