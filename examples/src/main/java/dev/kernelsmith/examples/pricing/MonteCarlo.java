package dev.kernelsmith.examples.pricing;

import dev.kernelsmith.algorithms.Floats;
import dev.kernelsmith.algorithms.Threefry;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.IntStream;

/** An option's price as the mean of its payoffs on random paths. */
final class MonteCarlo {
    /** A batch keeps each launch short and its buffers small. Floats add within it, and doubles across batches. */
    static final int BATCH = 1 << 20;

    record Estimate(double price, double standardError) {}

    private MonteCarlo() {}

    /** Stores each payoff's excess over a typical one, or a small variance would be lost in rounding the squares. */
    @Kernel
    static void simulate(
            @GlobalId int i,
            int firstPath,
            int seed,
            Contract contract,
            float typical,
            float[] excesses,
            float[] squares) {
        float excess = contract.payoff(normal(seed, firstPath + i)) - typical;
        excesses[i] = excess;
        squares[i] = excess * excess;
    }

    /** Box and Muller's transform. A path's numbers depend on its index alone, so any device gets the same ones. */
    static float normal(int seed, int path) {
        float radius = (float) Math.sqrt(-2 * (float) Math.log(1 - Threefry.uniform(seed, path, 0)));
        return radius * (float) Math.cos(2 * (float) Math.PI * Threefry.uniform(seed, path, 1));
    }

    static Estimate estimate(Gpu gpu, Contract contract, int paths, int seed) {
        MonteCarloGpu kernels = new MonteCarloGpu(gpu);
        Floats floats = new Floats(gpu);
        float typical = contract.payoff(0);
        double sum = 0;
        double sumOfSquares = 0;
        for (int done = 0; done < paths; ) {
            int count = Math.min(BATCH, paths - done);
            try (GpuBuffer<float[]> excesses = gpu.allocate(float[].class, count);
                    GpuBuffer<float[]> squares = gpu.allocate(float[].class, count)) {
                kernels.simulate(Grid.of(count), done, seed, contract, typical, excesses, squares);
                sum += floats.sum(excesses);
                sumOfSquares += floats.sum(squares);
            }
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
