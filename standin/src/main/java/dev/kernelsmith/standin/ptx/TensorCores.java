package dev.kernelsmith.standin.ptx;

import dev.kernelsmith.standin.ptx.code.HalfFormat;
import dev.kernelsmith.standin.ptx.code.Instruction;
import dev.kernelsmith.standin.ptx.code.Instruction.Meeting;

/**
 * What a whole warp does in {@code ldmatrix} and {@code mma}. Both deal in squares of 8x8 numbers, of which lane {@code l}
 * holds elements {@code 2 * (l % 4)} and the next of row {@code l / 4}.
 */
final class TensorCores {
    private static final int SIDE = 8;

    private TensorCores() {}

    /** Takes the lanes' registers, in order. */
    static void run(Instruction instruction, long[][] lanes) {
        if (instruction.meeting == Meeting.MATRIX_LOAD || instruction.meeting == Meeting.MATRIX_LOAD_TURNED) {
            deal(instruction, lanes);
        } else {
            multiply(instruction, lanes);
        }
    }

    /** Lane {@code 8 * s + r} has loaded row {@code r} of square {@code s}. */
    private static void deal(Instruction load, long[][] lanes) {
        boolean turned = load.meeting == Meeting.MATRIX_LOAD_TURNED;
        for (int lane = 0; lane < lanes.length; lane++) {
            for (int square = 0; square < load.results.length; square++) {
                long pair = 0;
                for (int half = 0; half < 2; half++) {
                    int row = lane / 4;
                    int column = lane % 4 * 2 + half;
                    long[] holder = lanes[square * SIDE + (turned ? column : row)];
                    int place = turned ? row : column;
                    pair |= (long) half(holder[load.list[place / 2]], place) << (Short.SIZE * half);
                }
                lanes[lane][load.results[square]] = pair;
            }
        }
    }

    /** The first factor's squares go down and then across. The second's hold it turned, and go along the depth. */
    private static void multiply(Instruction mma, long[][] lanes) {
        double[][] a = new double[2 * SIDE][2 * SIDE];
        double[][] b = new double[SIDE][2 * SIDE];
        for (int square = 0; square < 4; square++) gather(mma, lanes, square, a, square % 2 * SIDE, square / 2 * SIDE);
        for (int square = 0; square < 2; square++) gather(mma, lanes, 4 + square, b, 0, square * SIDE);
        for (int lane = 0; lane < lanes.length; lane++) {
            double[] sums = new double[4];
            for (int e = 0; e < sums.length; e++) {
                double[] row = a[e / 2 * SIDE + lane / 4];
                double[] column = b[lane % 4 * 2 + e % 2];
                sums[e] = Float.intBitsToFloat((int) lanes[lane][mma.list[6 + e]]);
                for (int k = 0; k < row.length; k++) sums[e] += row[k] * column[k];
            }
            for (int e = 0; e < sums.length; e++)
                lanes[lane][mma.results[e]] = Integer.toUnsignedLong(Float.floatToRawIntBits((float) sums[e]));
        }
    }

    private static void gather(Instruction mma, long[][] lanes, int operand, double[][] matrix, int top, int left) {
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                int bits = half(lanes[4 * row + column / 2][mma.list[operand]], column);
                matrix[top + row][left + column] = mma.meeting == Meeting.MATRIX_HALVES
                        ? HalfFormat.value(bits)
                        : Float.intBitsToFloat(bits << Short.SIZE);
            }
        }
    }

    private static int half(long pair, int place) {
        return (int) (pair >>> (Short.SIZE * (place % 2))) & 0xFFFF;
    }
}
