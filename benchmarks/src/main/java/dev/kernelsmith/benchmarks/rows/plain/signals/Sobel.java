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

/** Finds the edges in an image of bytes. Beyond the border, the image repeats its last pixel. */
final class Sobel {
    private static final String CUDA = """
            __device__ int pixel(const unsigned char* __restrict__ image, int width, int height, int x, int y) {
                return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
            }

            extern "C" __global__ void kernel(
                    int width, int height, const unsigned char* __restrict__ image, unsigned char* __restrict__ edges) {
                int x = blockIdx.x * blockDim.x + threadIdx.x;
                int y = blockIdx.y * blockDim.y + threadIdx.y;
                if (x >= width || y >= height) return;
                int across = 0;
                int down = 0;
                for (int d = -1; d <= 1; d++) {
                    int weight = d == 0 ? 2 : 1;
                    across += weight * (pixel(image, width, height, x + 1, y + d) - pixel(image, width, height, x - 1, y + d));
                    down += weight * (pixel(image, width, height, x + d, y + 1) - pixel(image, width, height, x + d, y - 1));
                }
                edges[y * width + x] = min(255, abs(across) + abs(down));
            }
            """;

    static final Row ROW = KernelPair.row("sobel", Sobel.class, CUDA, 8000, 37, Sobel::problem);

    private Sobel() {}

    @Kernel
    static void edges(@GlobalId int x, @GlobalId(Axis.Y) int y, int width, int height, byte[] image, byte[] edges) {
        int across = 0;
        int down = 0;
        for (int d = -1; d <= 1; d++) {
            int weight = d == 0 ? 2 : 1;
            across += weight * (pixel(image, width, height, x + 1, y + d) - pixel(image, width, height, x - 1, y + d));
            down += weight * (pixel(image, width, height, x + d, y + 1) - pixel(image, width, height, x + d, y - 1));
        }
        edges[y * width + x] = (byte) Math.min(255, Math.abs(across) + Math.abs(down));
    }

    private static int pixel(byte[] image, int width, int height, int x, int y) {
        return image[Math.min(Math.max(y, 0), height - 1) * width + Math.min(Math.max(x, 0), width - 1)] & 0xff;
    }

    private static Problem problem(int n) {
        int height = n - n / 4;
        return Problem.of(
                Domain.of(n, height),
                n,
                height,
                Inputs.bytes(1, n * height, 90, 170),
                Output.written(new byte[n * height]));
    }
}
