package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** A kernel density estimate in which each sample has its own width: double exponentials and divisions in a loop. */
final class Density {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int sampleCount, const double* __restrict__ samples, const double* __restrict__ widths,
                    const double* __restrict__ points, double* __restrict__ density, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                double sum = 0;
                for (int s = 0; s < sampleCount; s++) {
                    double z = (points[i] - samples[s]) / widths[s];
                    sum += exp(-0.5 * z * z) / widths[s];
                }
                density[i] = sum / (sampleCount * sqrt(2 * 3.141592653589793));
            }
            """;

    static final Row ROW = KernelPair.row("density", Density.class, CUDA, 1 << 18, 70, Density::problem);

    private Density() {}

    @Kernel
    static void estimate(
            @GlobalId int i, int sampleCount, double[] samples, double[] widths, double[] points, double[] density) {
        double sum = 0;
        for (int s = 0; s < sampleCount; s++) {
            double z = (points[i] - samples[s]) / widths[s];
            sum += Math.exp(-0.5 * z * z) / widths[s];
        }
        density[i] = sum / (sampleCount * Math.sqrt(2 * Math.PI));
    }

    private static Problem problem(int n) {
        int samples = Math.min(n / 4 + 1, 512);
        return Problem.of(
                Domain.of(n),
                samples,
                Inputs.doubles(1, samples, -3, 3),
                Inputs.doubles(2, samples, 0.3, 1),
                Inputs.doubles(3, n, -4, 4),
                Output.written(new double[n]));
    }
}
