package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** {@code y = alpha * a * x + beta * b * x}. An invocation walks along a row, so the grid does not fill a GPU. */
final class Gesummv {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    float alpha, float beta, const float* __restrict__ a, const float* __restrict__ b,
                    const float* __restrict__ x, float* __restrict__ y, int n) {
                int row = blockIdx.x * blockDim.x + threadIdx.x;
                if (row >= n) return;
                float first = 0;
                float second = 0;
                for (int column = 0; column < n; column++) {
                    first += a[row * n + column] * x[column];
                    second += b[row * n + column] * x[column];
                }
                y[row] = alpha * first + beta * second;
            }
            """;

    static final Row ROW = KernelPair.row("gesummv", Gesummv.class, CUDA, 4000, 40, Gesummv::problem);

    private Gesummv() {}

    @Kernel
    static void multiply(@GlobalId int row, float alpha, float beta, float[][] a, float[][] b, float[] x, float[] y) {
        float first = 0;
        float second = 0;
        for (int column = 0; column < x.length; column++) {
            first += a[row][column] * x[column];
            second += b[row][column] * x[column];
        }
        y[row] = alpha * first + beta * second;
    }

    private static Problem problem(int n) {
        return Problem.of(
                Domain.of(n),
                1.5f,
                1.2f,
                Inputs.filled(new float[n][], row -> Data.floats(row, n)),
                Inputs.filled(new float[n][], row -> Data.floats(n + row, n)),
                Data.floats(-1, n),
                Output.written(new float[n]));
    }
}
