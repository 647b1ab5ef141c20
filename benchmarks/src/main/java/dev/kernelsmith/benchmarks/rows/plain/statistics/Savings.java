package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/**
 * Follows a few savings plans through a random market, day by day: a long chain of longs and doubles on a grid that
 * does not fill a GPU.
 */
final class Savings {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int days, double deposit, const long long* __restrict__ seeds, double* __restrict__ balances,
                    double* __restrict__ worstFalls, int plans) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= plans) return;
                unsigned long long state = seeds[i];
                double balance = 1000;
                double peak = balance;
                double worstFall = 0;
                for (int day = 0; day < days; day++) {
                    state ^= state << 13;
                    state ^= state >> 7;
                    state ^= state << 17;
                    double uniform = (long long) (state >> 11) * 0x1p-53;
                    balance *= 1.0002 + 0.03 * (uniform - 0.5);
                    if (day % 30 == 0) balance += deposit;
                    peak = fmax(peak, balance);
                    worstFall = fmax(worstFall, 1 - balance / peak);
                }
                balances[i] = balance;
                worstFalls[i] = worstFall;
            }
            """;

    static final Row ROW = KernelPair.row("savings", Savings.class, CUDA, 2048, 20, Savings::problem);

    private Savings() {}

    @Kernel
    static void follow(
            @GlobalId int i, int days, double deposit, long[] seeds, double[] balances, double[] worstFalls) {
        long state = seeds[i];
        double balance = 1000;
        double peak = balance;
        double worstFall = 0;
        for (int day = 0; day < days; day++) {
            state ^= state << 13;
            state ^= state >>> 7;
            state ^= state << 17;
            double uniform = (state >>> 11) * 0x1p-53;
            balance *= 1.0002 + 0.03 * (uniform - 0.5);
            if (day % 30 == 0) balance += deposit;
            peak = Math.max(peak, balance);
            worstFall = Math.max(worstFall, 1 - balance / peak);
        }
        balances[i] = balance;
        worstFalls[i] = worstFall;
    }

    private static Problem problem(int n) {
        return Problem.of(
                Domain.of(n),
                Math.min(2 * n, 3650),
                100.0,
                Inputs.longs(n, i -> (i + 1) * 0x9E3779B97F4A7C15L),
                Output.written(new double[n]),
                Output.written(new double[n]));
    }
}
