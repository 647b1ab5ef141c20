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

/** One step of the heat equation inside a cube of doubles: a stencil of seven points. */
final class Heat {
    private static final String CUDA = """
            extern "C" __global__ void kernel(int n, const double* __restrict__ in, double* __restrict__ out) {
                int x = blockIdx.x * blockDim.x + threadIdx.x;
                int y = blockIdx.y * blockDim.y + threadIdx.y;
                int z = blockIdx.z * blockDim.z + threadIdx.z;
                if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
                int at = (z * n + y) * n + x;
                out[at] = in[at]
                        + 0.125 * (in[at + n * n] - 2 * in[at] + in[at - n * n])
                        + 0.125 * (in[at + n] - 2 * in[at] + in[at - n])
                        + 0.125 * (in[at + 1] - 2 * in[at] + in[at - 1]);
            }
            """;

    static final Row ROW = KernelPair.row("heat-3d", Heat.class, CUDA, 260, 11, Heat::problem);

    private Heat() {}

    @Kernel
    static void step(
            @GlobalId int x, @GlobalId(Axis.Y) int y, @GlobalId(Axis.Z) int z, int n, double[] in, double[] out) {
        if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
        int at = (z * n + y) * n + x;
        out[at] = in[at]
                + 0.125 * (in[at + n * n] - 2 * in[at] + in[at - n * n])
                + 0.125 * (in[at + n] - 2 * in[at] + in[at - n])
                + 0.125 * (in[at + 1] - 2 * in[at] + in[at - 1]);
    }

    private static Problem problem(int n) {
        return Problem.of(
                Domain.of(n, n, n), n, Inputs.doubles(1, n * n * n, 0, 100), Output.written(new double[n * n * n]));
    }
}
