package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The price of American put options, each on a binomial tree. */
final class BinomialTree {
    private static final int STEPS = 50;

    private static final String CUDA = """
            const int STEPS = 50;

            struct Option { double spot, strike, years, volatility; };

            extern "C" __global__ void kernel(
                    double rate, const Option* __restrict__ options, double* __restrict__ prices, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                Option option = options[i];
                double dt = option.years / STEPS;
                double up = exp(option.volatility * sqrt(dt));
                double down = 1 / up;
                double growth = exp(rate * dt);
                double chance = (growth - down) / (up - down);
                double discount = 1 / growth;
                double values[STEPS + 1];
                double lowest = option.spot * pow(down, (double) STEPS);
                double stock = lowest;
                for (int node = 0; node <= STEPS; node++) {
                    values[node] = fmax(option.strike - stock, 0.0);
                    stock *= up * up;
                }
                for (int step = STEPS - 1; step >= 0; step--) {
                    lowest *= up;
                    stock = lowest;
                    for (int node = 0; node <= step; node++) {
                        double held = discount * (chance * values[node + 1] + (1 - chance) * values[node]);
                        values[node] = fmax(held, option.strike - stock);
                        stock *= up * up;
                    }
                }
                prices[i] = values[0];
            }
            """;

    static final Row ROW =
            KernelPair.row("binomial-tree", BinomialTree.class, CUDA, 200_000, 37, BinomialTree::problem);

    private BinomialTree() {}

    record Option(double spot, double strike, double years, double volatility) {}

    @Kernel
    static void price(@GlobalId int i, double rate, Option[] options, double[] prices) {
        Option option = options[i];
        double dt = option.years() / STEPS;
        double up = Math.exp(option.volatility() * Math.sqrt(dt));
        double down = 1 / up;
        double growth = Math.exp(rate * dt);
        double chance = (growth - down) / (up - down);
        double discount = 1 / growth;
        double[] values = new double[STEPS + 1];
        double lowest = option.spot() * Math.pow(down, STEPS);
        double stock = lowest;
        for (int node = 0; node <= STEPS; node++) {
            values[node] = Math.max(option.strike() - stock, 0);
            stock *= up * up;
        }
        for (int step = STEPS - 1; step >= 0; step--) {
            lowest *= up;
            stock = lowest;
            for (int node = 0; node <= step; node++) {
                double held = discount * (chance * values[node + 1] + (1 - chance) * values[node]);
                values[node] = Math.max(held, option.strike() - stock);
                stock *= up * up;
            }
        }
        prices[i] = values[0];
    }

    private static Problem problem(int n) {
        Option[] options = Inputs.filled(
                new Option[n],
                i -> new Option(
                        Inputs.between(1, i, 70, 130),
                        Inputs.between(2, i, 80, 120),
                        Inputs.between(3, i, 0.25, 3),
                        Inputs.between(4, i, 0.1, 0.6)));
        return Problem.of(Domain.of(n), 0.04, options, Output.written(new double[n]));
    }
}
