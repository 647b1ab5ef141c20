package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** Multiplies each row of a cube by one matrix: three dimensions, and sums in an output array of arrays. */
final class Doitgen {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int n, const float* __restrict__ cube, const float* __restrict__ matrix,
                    float* __restrict__ result) {
                int p = blockIdx.x * blockDim.x + threadIdx.x;
                int q = blockIdx.y * blockDim.y + threadIdx.y;
                int r = blockIdx.z * blockDim.z + threadIdx.z;
                if (p >= n || q >= n || r >= n) return;
                int row = (r * n + q) * n;
                result[row + p] = 0;
                for (int s = 0; s < n; s++) result[row + p] += cube[row + s] * matrix[s * n + p];
            }
            """;

    static final Row ROW = KernelPair.row("doitgen", Doitgen.class, CUDA, 200, 9, Doitgen::problem);

    private Doitgen() {}

    @Kernel
    static void transform(
            @GlobalId int p,
            @GlobalId(Axis.Y) int q,
            @GlobalId(Axis.Z) int r,
            int n,
            float[][][] cube,
            float[][] matrix,
            float[][][] result) {
        result[r][q][p] = 0;
        for (int s = 0; s < n; s++) result[r][q][p] += cube[r][q][s] * matrix[s][p];
    }

    private static Problem problem(int n) {
        return Problem.of(
                Domain.of(n, n, n),
                n,
                Inputs.filled(new float[n][][], r -> square(r, n)),
                square(n, n),
                Output.written(new float[n][n][n]));
    }

    private static float[][] square(int seed, int n) {
        return Inputs.filled(new float[n][], row -> Data.floats(seed * n + row, n));
    }
}
