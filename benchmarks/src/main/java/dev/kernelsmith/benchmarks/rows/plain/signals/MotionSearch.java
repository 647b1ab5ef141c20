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

/** Motion search in video: how far each block of a frame differs from the frame before, at each shift. */
final class MotionSearch {
    private static final int BLOCK = 8;

    private static final String CUDA = """
            const int BLOCK = 8;

            extern "C" __global__ void kernel(
                    int width, int height, int range, const unsigned char* __restrict__ frame,
                    const unsigned char* __restrict__ previous, short* __restrict__ differences,
                    int columns, int rows, int shifts) {
                int column = blockIdx.x * blockDim.x + threadIdx.x;
                int row = blockIdx.y * blockDim.y + threadIdx.y;
                int shift = blockIdx.z * blockDim.z + threadIdx.z;
                if (column >= columns || row >= rows || shift >= shifts) return;
                int dx = shift % (2 * range + 1) - range;
                int dy = shift / (2 * range + 1) - range;
                int sum = 0;
                for (int i = 0; i < BLOCK; i++) {
                    for (int j = 0; j < BLOCK; j++) {
                        int x = column * BLOCK + j;
                        int y = row * BLOCK + i;
                        int fromX = max(0, min(width - 1, x + dx));
                        int fromY = max(0, min(height - 1, y + dy));
                        sum += abs(frame[y * width + x] - previous[fromY * width + fromX]);
                    }
                }
                differences[(shift * rows + row) * columns + column] = (short) sum;
            }
            """;

    static final Row ROW = KernelPair.row("motion-search", MotionSearch.class, CUDA, 240, 5, MotionSearch::problem);

    private MotionSearch() {}

    @Kernel
    static void compare(
            @GlobalId int column,
            @GlobalId(Axis.Y) int row,
            @GlobalId(Axis.Z) int shift,
            int width,
            int height,
            int range,
            byte[] frame,
            byte[] previous,
            short[][][] differences) {
        int dx = shift % (2 * range + 1) - range;
        int dy = shift / (2 * range + 1) - range;
        int sum = 0;
        for (int i = 0; i < BLOCK; i++) {
            for (int j = 0; j < BLOCK; j++) {
                int x = column * BLOCK + j;
                int y = row * BLOCK + i;
                int fromX = Math.max(0, Math.min(width - 1, x + dx));
                int fromY = Math.max(0, Math.min(height - 1, y + dy));
                sum += Math.abs((frame[y * width + x] & 0xff) - (previous[fromY * width + fromX] & 0xff));
            }
        }
        differences[shift][row][column] = (short) sum;
    }

    private static Problem problem(int columns) {
        int rows = (columns * 9 + 15) / 16;
        int width = columns * BLOCK;
        int height = rows * BLOCK;
        int range = Math.min(columns / 4, 8);
        int shifts = (2 * range + 1) * (2 * range + 1);
        return Problem.of(
                Domain.of(columns, rows, shifts),
                width,
                height,
                range,
                Inputs.bytes(1, width * height, 0, 255),
                Inputs.bytes(2, width * height, 0, 255),
                Output.written(new short[shifts][rows][columns]));
    }
}
