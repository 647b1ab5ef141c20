package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.pricing.Contract;
import dev.kernelsmith.examples.pricing.Pricing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "pricing", description = "Prices a European option by Monte Carlo, beside the closed form")
final class PricingCommand extends ExampleCommand {
    @Option(names = "--put", description = "A put instead of a call")
    boolean put;

    @Option(names = "--spot", paramLabel = "PRICE", description = "The share's price today (default: ${DEFAULT-VALUE})")
    double spot = 100;

    @Option(names = "--strike", paramLabel = "PRICE", description = "The agreed price (default: ${DEFAULT-VALUE})")
    double strike = 100;

    @Option(names = "--years", paramLabel = "T", description = "The time to expiry (default: ${DEFAULT-VALUE})")
    double years = 1;

    @Option(
            names = "--rate",
            paramLabel = "R",
            description = "Yearly interest, as a fraction (default: ${DEFAULT-VALUE})")
    double rate = 0.05;

    @Option(names = "--volatility", paramLabel = "V", description = "Yearly, as a fraction (default: ${DEFAULT-VALUE})")
    double volatility = 0.2;

    @Option(names = "--paths", paramLabel = "N", description = "How many to simulate (default: ${DEFAULT-VALUE})")
    long paths = 10_000_000;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the random numbers (default: ${DEFAULT-VALUE})")
    int seed = 1;

    @Override
    public void run() {
        // Within these limits no float overflows.
        requireWithin("--spot", spot, 0.001, 1e6);
        requireWithin("--strike", strike, 0.001, 1e6);
        requireWithin("--years", years, 0.001, 50);
        requireWithin("--rate", rate, -0.1, 0.5);
        requireWithin("--volatility", volatility, 0.001, 3);
        requireWithin("--paths", (double) paths, 100, 2e9);
        Contract contract =
                new Contract(put, (float) spot, (float) strike, (float) years, (float) rate, (float) volatility);
        onDevice(gpu -> Pricing.run(gpu, contract, (int) paths, seed, out));
    }
}
