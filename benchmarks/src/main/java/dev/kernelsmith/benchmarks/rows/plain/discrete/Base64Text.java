package dev.kernelsmith.benchmarks.rows.plain.discrete;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** Encodes three bytes as four characters of Base64. */
final class Base64Text {
    private static final String CUDA = """
            __device__ unsigned char digit(int value) {
                if (value < 26) return 'A' + value;
                if (value < 52) return 'a' + value - 26;
                if (value < 62) return '0' + value - 52;
                return value == 62 ? '+' : '/';
            }

            extern "C" __global__ void kernel(
                    const unsigned char* __restrict__ data, unsigned char* __restrict__ text, int triples) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= triples) return;
                int bits = (data[3 * i] << 16) | (data[3 * i + 1] << 8) | data[3 * i + 2];
                for (int k = 0; k < 4; k++) text[4 * i + k] = digit((bits >> (18 - 6 * k)) & 63);
            }
            """;

    static final Row ROW = KernelPair.row("base64", Base64Text.class, CUDA, 1 << 25, 333, Base64Text::problem);

    private Base64Text() {}

    @Kernel
    static void encode(@GlobalId int i, byte[] data, byte[] text) {
        int bits = ((data[3 * i] & 0xff) << 16) | ((data[3 * i + 1] & 0xff) << 8) | (data[3 * i + 2] & 0xff);
        for (int k = 0; k < 4; k++) text[4 * i + k] = digit((bits >> (18 - 6 * k)) & 63);
    }

    private static byte digit(int value) {
        if (value < 26) return (byte) ('A' + value);
        if (value < 52) return (byte) ('a' + value - 26);
        if (value < 62) return (byte) ('0' + value - 52);
        return (byte) (value == 62 ? '+' : '/');
    }

    private static Problem problem(int n) {
        return Problem.of(Domain.of(n), Inputs.bytes(1, 3 * n, 0, 255), Output.written(new byte[4 * n]));
    }
}
