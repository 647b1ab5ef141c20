package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;
import dev.kernelsmith.intrinsic.Workgroup;
import java.util.Arrays;

/**
 * Gives each row of doubles a mean of 0 and a deviation of 1, with a workgroup for each row that sums in a shared
 * array.
 */
final class ZScores {
    private static final int LANES = 128;

    private static final String CUDA = """
            const int LANES = 128;

            __device__ double total(double* partial, int lane, double value) {
                partial[lane] = value;
                __syncthreads();
                for (int step = LANES / 2; step > 0; step /= 2) {
                    if (lane < step) partial[lane] += partial[lane + step];
                    __syncthreads();
                }
                double sum = partial[0];
                __syncthreads();
                return sum;
            }

            extern "C" __global__ void kernel(int width, const double* __restrict__ in, double* __restrict__ out) {
                __shared__ double partial[LANES];
                int lane = threadIdx.x;
                int start = blockIdx.x * width;
                double sum = 0;
                for (int j = lane; j < width; j += LANES) sum += in[start + j];
                double mean = total(partial, lane, sum) / width;
                double squares = 0;
                for (int j = lane; j < width; j += LANES) squares += (in[start + j] - mean) * (in[start + j] - mean);
                double deviation = sqrt(total(partial, lane, squares) / width);
                for (int j = lane; j < width; j += LANES) out[start + j] = (in[start + j] - mean) / deviation;
            }
            """;

    static final Row ROW = KernelPair.row("z-scores", ZScores.class, CUDA, 16_000, 3, ZScores::problem);

    private ZScores() {}

    @Kernel(workgroupSize = LANES)
    static void standardise(
            @WorkgroupId int row,
            @LocalId int lane,
            @Shared(LANES) double[] partial,
            int width,
            double[] in,
            double[] out) {
        int start = row * width;
        double sum = 0;
        for (int j = lane; j < width; j += LANES) sum += in[start + j];
        double mean = total(partial, lane, sum) / width;
        double squares = 0;
        for (int j = lane; j < width; j += LANES) squares += (in[start + j] - mean) * (in[start + j] - mean);
        double deviation = Math.sqrt(total(partial, lane, squares) / width);
        for (int j = lane; j < width; j += LANES) out[start + j] = (in[start + j] - mean) / deviation;
    }

    private static double total(double[] partial, int lane, double value) {
        partial[lane] = value;
        Workgroup.barrier();
        for (int step = LANES / 2; step > 0; step /= 2) {
            if (lane < step) partial[lane] += partial[lane + step];
            Workgroup.barrier();
        }
        double sum = partial[0];
        Workgroup.barrier();
        return sum;
    }

    static void reference(int row, int width, double[] in, double[] out) {
        double[] values = Arrays.copyOfRange(in, row * width, (row + 1) * width);
        double mean = Arrays.stream(values).sum() / width;
        double deviation = Math.sqrt(Arrays.stream(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / width);
        for (int j = 0; j < width; j++) out[row * width + j] = (values[j] - mean) / deviation;
    }

    private static Problem problem(int n) {
        int width = Math.min(100 * n, 1000);
        return Problem.of(
                Domain.workgroups(n),
                width,
                Inputs.doubles(1, n * width, 10, 90),
                Output.written(new double[n * width]));
    }
}
