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

/** The softmax of each row of a matrix, with a workgroup for each row and its collectives. */
final class Softmax {
    private static final int LANES = 256;

    private static final String CUDA = """
            template <typename Combine> __device__ float acrossBlock(float value, Combine combine) {
                __shared__ float warps[8];
                for (int step = 16; step > 0; step /= 2) value = combine(value, __shfl_xor_sync(~0u, value, step));
                if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = value;
                __syncthreads();
                value = warps[0];
                for (int warp = 1; warp < 8; warp++) value = combine(value, warps[warp]);
                return value;
            }

            extern "C" __global__ void kernel(int width, const float* __restrict__ in, float* __restrict__ out) {
                int start = blockIdx.x * width;
                float most = -INFINITY;
                for (int j = threadIdx.x; j < width; j += 256) most = fmaxf(most, in[start + j]);
                most = acrossBlock(most, [](float a, float b) { return fmaxf(a, b); });
                float sum = 0;
                for (int j = threadIdx.x; j < width; j += 256) sum += expf(in[start + j] - most);
                sum = acrossBlock(sum, [](float a, float b) { return a + b; });
                for (int j = threadIdx.x; j < width; j += 256) out[start + j] = expf(in[start + j] - most) / sum;
            }
            """;

    static final Row ROW = KernelPair.row("softmax", Softmax.class, CUDA, 16_000, 3, Softmax::problem);

    private Softmax() {}

    @Kernel(workgroupSize = LANES)
    static void softmax(@WorkgroupId int row, @LocalId int lane, int width, float[] in, float[] out) {
        int start = row * width;
        float most = Float.NEGATIVE_INFINITY;
        for (int j = lane; j < width; j += LANES) most = Math.max(most, in[start + j]);
        most = Workgroup.max(most);
        float sum = 0;
        for (int j = lane; j < width; j += LANES) sum += (float) Math.exp(in[start + j] - most);
        sum = Workgroup.sum(sum);
        for (int j = lane; j < width; j += LANES) out[start + j] = (float) Math.exp(in[start + j] - most) / sum;
    }

    static void reference(int row, int width, float[] in, float[] out) {
        double sum = 0;
        for (int j = 0; j < width; j++) sum += Math.exp(in[row * width + j]);
        for (int j = 0; j < width; j++) out[row * width + j] = (float) (Math.exp(in[row * width + j]) / sum);
    }

    private static Problem problem(int n) {
        int width = Math.min(100 * n, 2000);
        return Problem.of(
                Domain.workgroups(n), width, Inputs.floats(1, n * width, -4, 4), Output.written(new float[n * width]));
    }
}
