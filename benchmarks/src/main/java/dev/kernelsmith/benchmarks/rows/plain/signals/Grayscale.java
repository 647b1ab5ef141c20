package dev.kernelsmith.benchmarks.rows.plain.signals;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** Turns three bytes of colour into one of brightness. */
final class Grayscale {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    const unsigned char* __restrict__ rgb, unsigned char* __restrict__ gray, int pixels) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= pixels) return;
                int red = rgb[3 * i];
                int green = rgb[3 * i + 1];
                int blue = rgb[3 * i + 2];
                gray[i] = (299 * red + 587 * green + 114 * blue) / 1000;
            }
            """;

    static final Row ROW = KernelPair.row("grayscale", Grayscale.class, CUDA, 1 << 26, 1001, Grayscale::problem);

    private Grayscale() {}

    @Kernel
    static void convert(@GlobalId int i, byte[] rgb, byte[] gray) {
        int red = rgb[3 * i] & 0xff;
        int green = rgb[3 * i + 1] & 0xff;
        int blue = rgb[3 * i + 2] & 0xff;
        gray[i] = (byte) ((299 * red + 587 * green + 114 * blue) / 1000);
    }

    private static Problem problem(int n) {
        return Problem.of(Domain.of(n), Inputs.bytes(1, 3 * n, 0, 255), Output.written(new byte[n]));
    }
}
