package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/**
 * A transposed matrix of doubles times a vector. An invocation walks down a column, so the grid does not fill a GPU.
 */
final class MatvecColumns {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int n, const double* __restrict__ a, const double* __restrict__ x, double* __restrict__ y) {
                int column = blockIdx.x * blockDim.x + threadIdx.x;
                if (column >= n) return;
                double sum = 0;
                for (int row = 0; row < n; row++) sum += a[row * n + column] * x[row];
                y[column] = sum;
            }
            """;

    static final Row ROW =
            KernelPair.row("matvec-columns", MatvecColumns.class, CUDA, 5000, 40, MatvecColumns::problem);

    private MatvecColumns() {}

    @Kernel
    static void multiply(@GlobalId int column, int n, double[] a, double[] x, double[] y) {
        double sum = 0;
        for (int row = 0; row < n; row++) sum += a[row * n + column] * x[row];
        y[column] = sum;
    }

    private static Problem problem(int n) {
        return Problem.of(
                Domain.of(n),
                n,
                Inputs.doubles(1, n * n, -1, 1),
                Inputs.doubles(2, n, -1, 1),
                Output.written(new double[n]));
    }
}
