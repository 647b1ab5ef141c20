package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;
import dev.kernelsmith.intrinsic.Workgroup;

/** The cosine of the angle between a query and each row of a matrix, with a workgroup for each row. */
final class Similarity {
    private static final int LANES = 128;

    private static final String CUDA = """
            const int LANES = 128;

            __device__ float total(float value, float* warps) {
                for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(~0u, value, step);
                if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = value;
                __syncthreads();
                return warps[0] + warps[1] + warps[2] + warps[3];
            }

            extern "C" __global__ void kernel(
                    int width, const float* __restrict__ query, const float* __restrict__ rows,
                    float* __restrict__ scores) {
                __shared__ float warps[3][LANES / 32];
                int row = blockIdx.x;
                float dot = 0;
                float ours = 0;
                float theirs = 0;
                for (int j = threadIdx.x; j < width; j += LANES) {
                    float value = rows[row * width + j];
                    dot += value * query[j];
                    ours += query[j] * query[j];
                    theirs += value * value;
                }
                float score = total(dot, warps[0]) / sqrtf(total(ours, warps[1]) * total(theirs, warps[2]));
                if (threadIdx.x == 0) scores[row] = score;
            }
            """;

    static final Row ROW = KernelPair.row("similarity", Similarity.class, CUDA, 60_000, 5, Similarity::problem);

    private Similarity() {}

    @Kernel(workgroupSize = LANES)
    static void score(@WorkgroupId int row, @LocalId int lane, int width, float[] query, float[] rows, float[] scores) {
        float dot = 0;
        float ours = 0;
        float theirs = 0;
        for (int j = lane; j < width; j += LANES) {
            float value = rows[row * width + j];
            dot += value * query[j];
            ours += query[j] * query[j];
            theirs += value * value;
        }
        float score = Workgroup.sum(dot) / (float) Math.sqrt(Workgroup.sum(ours) * Workgroup.sum(theirs));
        if (lane == 0) scores[row] = score;
    }

    static void reference(int row, int width, float[] query, float[] rows, float[] scores) {
        double dot = 0;
        double ours = 0;
        double theirs = 0;
        for (int j = 0; j < width; j++) {
            double value = rows[row * width + j];
            dot += value * query[j];
            ours += (double) query[j] * query[j];
            theirs += value * value;
        }
        scores[row] = (float) (dot / Math.sqrt(ours * theirs));
    }

    private static Problem problem(int n) {
        int width = Math.min(60 * n, 1024);
        return Problem.of(
                Domain.workgroups(n),
                width,
                Inputs.floats(1, width, -1, 1),
                Inputs.floats(2, n * width, -1, 1),
                Output.written(new float[n]));
    }
}
