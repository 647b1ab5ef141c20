package dev.kernelsmith.benchmarks.rows.plain.signals;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Data;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/**
 * Sums the waves of a scanner's samples at each voxel: a loop over records, with the float sine and cosine of one
 * angle.
 */
final class MriQ {
    private static final String CUDA = """
            struct Sample { float kx, ky, kz, strength; };

            extern "C" __global__ void kernel(
                    int sampleCount, const Sample* __restrict__ samples, const float* __restrict__ x,
                    const float* __restrict__ y, const float* __restrict__ z, float* __restrict__ real,
                    float* __restrict__ imaginary, int voxels) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= voxels) return;
                float re = 0;
                float im = 0;
                for (int s = 0; s < sampleCount; s++) {
                    Sample sample = samples[s];
                    float phase = 6.2831855f * (sample.kx * x[i] + sample.ky * y[i] + sample.kz * z[i]);
                    re += sample.strength * cosf(phase);
                    im += sample.strength * sinf(phase);
                }
                real[i] = re;
                imaginary[i] = im;
            }
            """;

    static final Row ROW = KernelPair.row("mri-q", MriQ.class, CUDA, 1 << 18, 70, MriQ::problem);

    private MriQ() {}

    record Sample(float kx, float ky, float kz, float strength) {}

    @Kernel
    static void sum(
            @GlobalId int i,
            int sampleCount,
            Sample[] samples,
            float[] x,
            float[] y,
            float[] z,
            float[] real,
            float[] imaginary) {
        float re = 0;
        float im = 0;
        for (int s = 0; s < sampleCount; s++) {
            Sample sample = samples[s];
            float phase = 6.2831855f * (sample.kx() * x[i] + sample.ky() * y[i] + sample.kz() * z[i]);
            re += sample.strength() * (float) Math.cos(phase);
            im += sample.strength() * (float) Math.sin(phase);
        }
        real[i] = re;
        imaginary[i] = im;
    }

    private static Problem problem(int n) {
        Sample[] samples = Inputs.filled(
                new Sample[Math.min(n / 4 + 1, 1024)],
                s -> new Sample(Data.floatAt(1, s), Data.floatAt(2, s), Data.floatAt(3, s), 1 + Data.floatAt(4, s)));
        return Problem.of(
                Domain.of(n),
                samples.length,
                samples,
                Inputs.floats(5, n, -2, 2),
                Inputs.floats(6, n, -2, 2),
                Inputs.floats(7, n, -2, 2),
                Output.written(new float[n]),
                Output.written(new float[n]));
    }
}
