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

/** One step of a sound wave in a cube, with a stencil that reaches several cells along each axis into a margin. */
final class Wave {
    private static final int REACH = 3;

    private static final String CUDA = """
            const int REACH = 3;

            extern "C" __global__ void kernel(
                    int side, const float* __restrict__ weights, const float* __restrict__ speed,
                    const float* __restrict__ before, const float* __restrict__ now, float* __restrict__ after,
                    int width, int height, int depth) {
                int x = blockIdx.x * blockDim.x + threadIdx.x;
                int y = blockIdx.y * blockDim.y + threadIdx.y;
                int z = blockIdx.z * blockDim.z + threadIdx.z;
                if (x >= width || y >= height || z >= depth) return;
                int at = ((z + REACH) * side + y + REACH) * side + x + REACH;
                float curvature = 3 * weights[0] * now[at];
                for (int d = 1; d <= REACH; d++) {
                    curvature += weights[d] * (now[at - d] + now[at + d] + now[at - d * side] + now[at + d * side]
                            + now[at - d * side * side] + now[at + d * side * side]);
                }
                after[at] = 2 * now[at] - before[at] + speed[at] * curvature;
            }
            """;

    static final Row ROW = KernelPair.row("wave", Wave.class, CUDA, 288, 7, Wave::problem);

    private Wave() {}

    @Kernel
    static void step(
            @GlobalId int x,
            @GlobalId(Axis.Y) int y,
            @GlobalId(Axis.Z) int z,
            int side,
            float[] weights,
            float[] speed,
            float[] before,
            float[] now,
            float[] after) {
        int at = ((z + REACH) * side + y + REACH) * side + x + REACH;
        float curvature = 3 * weights[0] * now[at];
        for (int d = 1; d <= REACH; d++) {
            curvature += weights[d]
                    * (now[at - d]
                            + now[at + d]
                            + now[at - d * side]
                            + now[at + d * side]
                            + now[at - d * side * side]
                            + now[at + d * side * side]);
        }
        after[at] = 2 * now[at] - before[at] + speed[at] * curvature;
    }

    private static Problem problem(int n) {
        int side = n + 2 * REACH;
        int cells = side * side * side;
        float[] weights = {-49 / 18f, 3 / 2f, -3 / 20f, 1 / 90f};
        return Problem.of(
                Domain.of(n, n, n),
                side,
                weights,
                Inputs.floats(1, cells, 0.05, 0.1),
                Inputs.floats(2, cells, -1, 1),
                Inputs.floats(3, cells, -1, 1),
                Output.written(new float[cells]));
    }
}
