package dev.kernelsmith.benchmarks.rows.heldout;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** Half a step of diffusion by alternating directions: each invocation solves the tridiagonal system of one column. */
final class HeldOut6 {

    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int n, double r, const double* __restrict__ u, double* __restrict__ p, double* __restrict__ q,
                    double* __restrict__ v, int columns) {
                int column = blockIdx.x * blockDim.x + threadIdx.x;
                if (column >= columns) return;
                int i = column + 1;
                p[i * n] = 0;
                q[i * n] = 1;
                for (int j = 1; j < n - 1; j++) {
                    double known = r * u[j * n + i - 1] + (1 - 2 * r) * u[j * n + i] + r * u[j * n + i + 1];
                    double pivot = 1 + 2 * r - r * p[i * n + j - 1];
                    p[i * n + j] = r / pivot;
                    q[i * n + j] = (known + r * q[i * n + j - 1]) / pivot;
                }
                v[(n - 1) * n + i] = 1;
                for (int j = n - 2; j >= 0; j--) {
                    v[j * n + i] = p[i * n + j] * v[(j + 1) * n + i] + q[i * n + j];
                }
            }
            """;

    static final Row ROW = KernelPair.row("held-out-6", HeldOut6.class, CUDA, 998, 21, HeldOut6::problem);

    private HeldOut6() {}

    @Kernel
    static void compute(@GlobalId int column, int n, double r, double[][] u, double[][] p, double[][] q, double[][] v) {
        int i = column + 1;
        p[i][0] = 0;
        q[i][0] = 1;
        for (int j = 1; j < n - 1; j++) {
            double known = r * u[j][i - 1] + (1 - 2 * r) * u[j][i] + r * u[j][i + 1];
            double pivot = 1 + 2 * r - r * p[i][j - 1];
            p[i][j] = r / pivot;
            q[i][j] = (known + r * q[i][j - 1]) / pivot;
        }
        v[n - 1][i] = 1;
        for (int j = n - 2; j >= 0; j--) {
            v[j][i] = p[i][j] * v[j + 1][i] + q[i][j];
        }
    }

    private static Problem problem(int columns) {
        int n = columns + 2;
        double[][] u = Inputs.filled(new double[n][], row -> Inputs.doubles(row, n, 0, 2));
        return Problem.of(
                Domain.of(columns),
                n,
                0.4,
                u,
                Output.written(new double[n][n]),
                Output.written(new double[n][n]),
                Output.written(new double[n][n]));
    }
}
