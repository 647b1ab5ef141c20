package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The payoff of an option on an average price, along one random path for each invocation. */
final class AsianOption {
    private static final String CUDA = """
            __device__ unsigned long long next(unsigned long long state) {
                return state * 6364136223846793005ULL + 1442695040888963407ULL;
            }

            __device__ double uniform(unsigned long long state) {
                return ((long long) (state >> 11) + 1) * 0x1p-53;
            }

            extern "C" __global__ void kernel(
                    int steps, double strike, double drift, double volatility, double* __restrict__ payoffs,
                    int paths) {
                int path = blockIdx.x * blockDim.x + threadIdx.x;
                if (path >= paths) return;
                unsigned long long state = path * 0x9E3779B97F4A7C15ULL;
                double price = 100;
                double sum = 0;
                for (int step = 0; step < steps; step++) {
                    state = next(state);
                    double radius = sqrt(-2 * log(uniform(state)));
                    state = next(state);
                    price *= exp(drift + volatility * radius * cos(2 * 3.141592653589793 * uniform(state)));
                    sum += price;
                }
                payoffs[path] = fmax(sum / steps - strike, 0.0);
            }
            """;

    static final Row ROW = KernelPair.row("asian-option", AsianOption.class, CUDA, 1 << 20, 30, AsianOption::problem);

    private AsianOption() {}

    @Kernel
    static void simulate(
            @GlobalId int path, int steps, double strike, double drift, double volatility, double[] payoffs) {
        long state = path * 0x9E3779B97F4A7C15L;
        double price = 100;
        double sum = 0;
        for (int step = 0; step < steps; step++) {
            state = next(state);
            double radius = Math.sqrt(-2 * Math.log(uniform(state)));
            state = next(state);
            price *= Math.exp(drift + volatility * radius * Math.cos(2 * Math.PI * uniform(state)));
            sum += price;
        }
        payoffs[path] = Math.max(sum / steps - strike, 0);
    }

    private static long next(long state) {
        return state * 6364136223846793005L + 1442695040888963407L;
    }

    private static double uniform(long state) {
        return ((state >>> 11) + 1) * 0x1p-53;
    }

    private static Problem problem(int n) {
        return Problem.of(Domain.of(n), 52, 95.0, 0.0005, 0.03, Output.written(new double[n]));
    }
}
