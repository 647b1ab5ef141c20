package dev.kernelsmith.benchmarks.rows.heldout;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** Makes colour pixels from a camera's Bayer mosaic, by the means of neighbours. The image is mirrored at its border. */
final class HeldOut4 {

    private static final String CUDA = """
            __device__ int at(const unsigned char* raw, int width, int height, int x, int y) {
                int column = x < 0 ? 1 : x >= width ? width - 2 : x;
                int row = y < 0 ? 1 : y >= height ? height - 2 : y;
                return raw[row * width + column];
            }

            __device__ int pack(int red, int green, int blue) { return (red << 16) | (green << 8) | blue; }

            extern "C" __global__ void kernel(
                    int width, int height, const unsigned char* __restrict__ raw, int* __restrict__ pixels) {
                int x = blockIdx.x * blockDim.x + threadIdx.x;
                int y = blockIdx.y * blockDim.y + threadIdx.y;
                if (x >= width || y >= height) return;
                int own = at(raw, width, height, x, y);
                int across = at(raw, width, height, x - 1, y) + at(raw, width, height, x + 1, y);
                int along = at(raw, width, height, x, y - 1) + at(raw, width, height, x, y + 1);
                bool redRow = y % 2 == 0;
                int colour;
                if (x % 2 == y % 2) {
                    int green = (across + along) / 4;
                    int other = (at(raw, width, height, x - 1, y - 1) + at(raw, width, height, x + 1, y - 1)
                            + at(raw, width, height, x - 1, y + 1) + at(raw, width, height, x + 1, y + 1)) / 4;
                    colour = redRow ? pack(own, green, other) : pack(other, green, own);
                } else {
                    colour = redRow ? pack(across / 2, own, along / 2) : pack(along / 2, own, across / 2);
                }
                pixels[y * width + x] = colour;
            }
            """;

    static final Row ROW = KernelPair.row("held-out-4", HeldOut4.class, CUDA, 7200, 22, HeldOut4::problem);

    private HeldOut4() {}

    static int at(byte[] raw, int width, int height, int x, int y) {
        int column = x < 0 ? 1 : x >= width ? width - 2 : x;
        int row = y < 0 ? 1 : y >= height ? height - 2 : y;
        return raw[row * width + column] & 0xff;
    }

    static int pack(int red, int green, int blue) {
        return (red << 16) | (green << 8) | blue;
    }

    @Kernel
    static void compute(@GlobalId int x, @GlobalId(Axis.Y) int y, int width, int height, byte[] raw, int[] pixels) {
        int own = at(raw, width, height, x, y);
        int across = at(raw, width, height, x - 1, y) + at(raw, width, height, x + 1, y);
        int along = at(raw, width, height, x, y - 1) + at(raw, width, height, x, y + 1);
        boolean redRow = y % 2 == 0;
        int colour;
        if (x % 2 == y % 2) {
            int green = (across + along) / 4;
            int other = (at(raw, width, height, x - 1, y - 1)
                            + at(raw, width, height, x + 1, y - 1)
                            + at(raw, width, height, x - 1, y + 1)
                            + at(raw, width, height, x + 1, y + 1))
                    / 4;
            colour = redRow ? pack(own, green, other) : pack(other, green, own);
        } else {
            colour = redRow ? pack(across / 2, own, along / 2) : pack(along / 2, own, across / 2);
        }
        pixels[y * width + x] = colour;
    }

    private static Problem problem(int n) {
        int width = Math.max(n, 2);
        int height = width - width / 3;
        return Problem.of(
                Domain.of(width, height),
                width,
                height,
                Inputs.bytes(1, width * height, 0, 255),
                Output.written(new int[width * height]));
    }
}
