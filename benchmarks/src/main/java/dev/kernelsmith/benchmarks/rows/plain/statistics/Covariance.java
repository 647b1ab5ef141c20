package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The covariance of each pair of columns in a table of doubles. Half of the invocations fill both triangles. */
final class Covariance {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int rows, const double* __restrict__ data, const double* __restrict__ means,
                    double* __restrict__ covariance, int columns) {
                int j = blockIdx.x * blockDim.x + threadIdx.x;
                int i = blockIdx.y * blockDim.y + threadIdx.y;
                if (j >= columns || i > j) return;
                covariance[i * columns + j] = 0;
                for (int k = 0; k < rows; k++) {
                    covariance[i * columns + j] += (data[k * columns + i] - means[i]) * (data[k * columns + j] - means[j]);
                }
                covariance[i * columns + j] /= rows - 1;
                covariance[j * columns + i] = covariance[i * columns + j];
            }
            """;

    static final Row ROW = KernelPair.row("covariance", Covariance.class, CUDA, 1000, 17, Covariance::problem);

    private Covariance() {}

    @Kernel
    static void covary(
            @GlobalId int j,
            @GlobalId(Axis.Y) int i,
            int rows,
            double[][] data,
            double[] means,
            double[][] covariance) {
        if (i > j) return;
        covariance[i][j] = 0;
        for (int k = 0; k < rows; k++) {
            covariance[i][j] += (data[k][i] - means[i]) * (data[k][j] - means[j]);
        }
        covariance[i][j] /= rows - 1;
        covariance[j][i] = covariance[i][j];
    }

    private static Problem problem(int n) {
        double[][] data = Inputs.filled(new double[n + n / 2 + 1][], row -> Inputs.doubles(row, n, 0, 10));
        double[] means = new double[n];
        for (double[] row : data) {
            for (int j = 0; j < n; j++) means[j] += row[j] / data.length;
        }
        return Problem.of(Domain.of(n, n), data.length, data, means, Output.written(new double[n][n]));
    }
}
