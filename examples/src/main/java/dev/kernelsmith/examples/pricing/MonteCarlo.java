package dev.kernelsmith.examples.pricing;

import dev.kernelsmith.algorithms.Threefry;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.IntStream;

/** An option's price as the mean of its payoffs on random paths. */
final class MonteCarlo {
    /** A batch keeps each launch short. Floats add within it, and doubles across batches. */
    static final int BATCH = 1 << 20;

    record Estimate(double price, double standardError) {}

    record Sums(float excesses, float squares) {}

    private MonteCarlo() {}

    /** Sums each payoff's excess over a typical one, or a small variance would be lost in rounding the squares. */
    @Kernel(reduceBy = "add")
    static Sums simulate(@GlobalId int i, int firstPath, int seed, Contract contract, float typical) {
        float excess = contract.payoff(normal(seed, firstPath + i)) - typical;
        return new Sums(excess, excess * excess);
    }

    static Sums add(Sums a, Sums b) {
        return new Sums(a.excesses + b.excesses, a.squares + b.squares);
    }

    /** Box and Muller's transform. A path's numbers depend on its index alone, so any device gets the same ones. */
    static float normal(int seed, int path) {
        float radius = (float) Math.sqrt(-2 * (float) Math.log(1 - Threefry.uniform(seed, path, 0)));
        return radius * (float) Math.cos(2 * (float) Math.PI * Threefry.uniform(seed, path, 1));
    }

    static Estimate estimate(Gpu gpu, Contract contract, int paths, int seed) {
        MonteCarloGpu kernels = new MonteCarloGpu(gpu);

        float typical = contract.payoff(0);
        double sum = 0;
        double sumOfSquares = 0;
        for (int done = 0; done < paths; ) {
            int count = Math.min(BATCH, paths - done);
            Sums batch = kernels.simulate(Grid.of(count), done, seed, contract, typical);
            sum += batch.excesses;
            sumOfSquares += batch.squares;
            done += count;
        }
        double variance = Math.max(0, sumOfSquares - sum * sum / paths) / (paths - 1);
        return new Estimate(typical + sum / paths, Math.sqrt(variance / paths));
    }

    static double priceInJava(Contract contract, int paths, int seed) {
        return IntStream.range(0, paths)
                        .mapToDouble(path -> contract.payoff(normal(seed, path)))
                        .sum()
                / paths;
    }
}
