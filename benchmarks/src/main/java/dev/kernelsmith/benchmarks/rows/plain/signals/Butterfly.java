package dev.kernelsmith.benchmarks.rows.plain.signals;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** One pass of a fast Fourier transform over pairs of doubles, with the sine and cosine of one angle. */
final class Butterfly {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int span, const double* __restrict__ in, double* __restrict__ out, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                int k = i % span;
                int low = 2 * (i / span * 2 * span + k);
                int high = low + 2 * span;
                double angle = -3.141592653589793 * k / span;
                double c = cos(angle);
                double s = sin(angle);
                double re = c * in[high] - s * in[high + 1];
                double im = s * in[high] + c * in[high + 1];
                out[low] = in[low] + re;
                out[low + 1] = in[low + 1] + im;
                out[high] = in[low] - re;
                out[high + 1] = in[low + 1] - im;
            }
            """;

    static final Row ROW = KernelPair.row("butterfly", Butterfly.class, CUDA, 1 << 23, 320, Butterfly::problem);

    private Butterfly() {}

    @Kernel
    static void pass(@GlobalId int i, int span, double[] in, double[] out) {
        int k = i % span;
        int low = 2 * (i / span * 2 * span + k);
        int high = low + 2 * span;
        double angle = -Math.PI * k / span;
        double c = Math.cos(angle);
        double s = Math.sin(angle);
        double re = c * in[high] - s * in[high + 1];
        double im = s * in[high] + c * in[high + 1];
        out[low] = in[low] + re;
        out[low + 1] = in[low + 1] + im;
        out[high] = in[low] - re;
        out[high + 1] = in[low + 1] - im;
    }

    private static Problem problem(int n) {
        int butterflies = (n + 1) / 2;
        int span = Math.min(Integer.lowestOneBit(butterflies), 1024);
        return Problem.of(
                Domain.of(butterflies),
                span,
                Inputs.doubles(1, 4 * butterflies, -1, 1),
                Output.written(new double[4 * butterflies]));
    }
}
