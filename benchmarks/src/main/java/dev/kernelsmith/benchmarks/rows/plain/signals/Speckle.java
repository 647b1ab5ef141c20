package dev.kernelsmith.benchmarks.rows.plain.signals;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** How freely each pixel of an ultrasound image may blur, in speckle-reducing anisotropic diffusion. */
final class Speckle {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    float speckle, const float* __restrict__ image, float* __restrict__ diffusion,
                    int width, int height) {
                int x = blockIdx.x * blockDim.x + threadIdx.x;
                int y = blockIdx.y * blockDim.y + threadIdx.y;
                if (x >= width || y >= height) return;
                float centre = image[y * width + x];
                float north = y > 0 ? image[(y - 1) * width + x] - centre : 0;
                float south = y < height - 1 ? image[(y + 1) * width + x] - centre : 0;
                float west = x > 0 ? image[y * width + x - 1] - centre : 0;
                float east = x < width - 1 ? image[y * width + x + 1] - centre : 0;
                float gradient = (north * north + south * south + west * west + east * east) / (centre * centre);
                float laplacian = (north + south + west + east) / centre;
                float mean = 1 + laplacian / 4;
                float variation = (gradient / 2 - laplacian * laplacian / 16) / (mean * mean);
                float coefficient = 1 / (1 + (variation - speckle) / (speckle * (1 + speckle)));
                diffusion[y * width + x] = fmaxf(0.0f, fminf(1.0f, coefficient));
            }
            """;

    static final Row ROW = KernelPair.row("speckle", Speckle.class, CUDA, 6000, 19, Speckle::problem);

    private Speckle() {}

    @Kernel
    static void coefficients(
            @GlobalId int x, @GlobalId(Axis.Y) int y, float speckle, float[][] image, float[][] diffusion) {
        int height = image.length;
        int width = image[0].length;
        float centre = image[y][x];
        float north = y > 0 ? image[y - 1][x] - centre : 0;
        float south = y < height - 1 ? image[y + 1][x] - centre : 0;
        float west = x > 0 ? image[y][x - 1] - centre : 0;
        float east = x < width - 1 ? image[y][x + 1] - centre : 0;
        float gradient = (north * north + south * south + west * west + east * east) / (centre * centre);
        float laplacian = (north + south + west + east) / centre;
        float mean = 1 + laplacian / 4;
        float variation = (gradient / 2 - laplacian * laplacian / 16) / (mean * mean);
        float coefficient = 1 / (1 + (variation - speckle) / (speckle * (1 + speckle)));
        diffusion[y][x] = Math.max(0, Math.min(1, coefficient));
    }

    private static Problem problem(int n) {
        int height = n - n / 8;
        float[][] image = Inputs.filled(new float[height][], row -> Inputs.floats(row, n, 1, Math.E));
        return Problem.of(Domain.of(n, height), 0.07f, image, Output.written(new float[height][n]));
    }
}
