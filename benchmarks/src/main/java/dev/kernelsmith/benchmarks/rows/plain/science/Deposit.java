package dev.kernelsmith.benchmarks.rows.plain.science;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;
import dev.kernelsmith.intrinsic.Atomics;

/** Cloud-in-cell: each particle shares its charge among the four nearest cells, with float atomics. */
final class Deposit {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int side, const float* __restrict__ x, const float* __restrict__ y,
                    const float* __restrict__ charge, float* __restrict__ density, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                int column = (int) x[i];
                int row = (int) y[i];
                float right = x[i] - column;
                float down = y[i] - row;
                int cell = row * side + column;
                atomicAdd(&density[cell], charge[i] * (1 - right) * (1 - down));
                atomicAdd(&density[cell + 1], charge[i] * right * (1 - down));
                atomicAdd(&density[cell + side], charge[i] * (1 - right) * down);
                atomicAdd(&density[cell + side + 1], charge[i] * right * down);
            }
            """;

    static final Row ROW = KernelPair.row("deposit", Deposit.class, CUDA, 1 << 22, 300, Deposit::problem);

    private Deposit() {}

    @Kernel
    static void deposit(@GlobalId int i, int side, float[] x, float[] y, float[] charge, float[] density) {
        int column = (int) x[i];
        int row = (int) y[i];
        float right = x[i] - column;
        float down = y[i] - row;
        int cell = row * side + column;
        Atomics.add(density, cell, charge[i] * (1 - right) * (1 - down));
        Atomics.add(density, cell + 1, charge[i] * right * (1 - down));
        Atomics.add(density, cell + side, charge[i] * (1 - right) * down);
        Atomics.add(density, cell + side + 1, charge[i] * right * down);
    }

    private static Problem problem(int n) {
        int side = 2 + (int) Math.sqrt(n / 16.0);
        return Problem.of(
                Domain.of(n),
                side,
                Inputs.floats(1, n, 0, side - 1.01),
                Inputs.floats(2, n, 0, side - 1.01),
                Inputs.floats(3, n, 0.5, 2),
                Output.summed(new float[side * side]));
    }
}
