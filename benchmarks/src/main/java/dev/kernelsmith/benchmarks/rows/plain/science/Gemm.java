package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** {@code d = alpha * a * b + beta * c} in doubles, which adds each term to the output array. */
final class Gemm {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int n, double alpha, double beta, const double* __restrict__ a, const double* __restrict__ b,
                    const double* __restrict__ c, double* __restrict__ d) {
                int column = blockIdx.x * blockDim.x + threadIdx.x;
                int row = blockIdx.y * blockDim.y + threadIdx.y;
                if (column >= n || row >= n) return;
                int at = row * n + column;
                d[at] = beta * c[at];
                for (int k = 0; k < n; k++) d[at] += alpha * a[row * n + k] * b[k * n + column];
            }
            """;

    static final Row ROW = KernelPair.row("gemm", Gemm.class, CUDA, 1200, 19, Gemm::problem);

    private Gemm() {}

    @Kernel
    static void multiply(
            @GlobalId int column,
            @GlobalId(Axis.Y) int row,
            int n,
            double alpha,
            double beta,
            double[] a,
            double[] b,
            double[] c,
            double[] d) {
        int at = row * n + column;
        d[at] = beta * c[at];
        for (int k = 0; k < n; k++) d[at] += alpha * a[row * n + k] * b[k * n + column];
    }

    private static Problem problem(int n) {
        return Problem.of(
                Domain.of(n, n),
                n,
                1.5,
                1.2,
                Inputs.doubles(1, n * n, -1, 1),
                Inputs.doubles(2, n * n, -1, 1),
                Inputs.doubles(3, n * n, -1, 1),
                Output.written(new double[n * n]));
    }
}
