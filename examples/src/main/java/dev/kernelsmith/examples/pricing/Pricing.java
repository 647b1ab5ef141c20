package dev.kernelsmith.examples.pricing;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.runtime.Gpu;
import java.io.PrintStream;

/** Prints how the estimate nears the closed form as the paths grow. */
public final class Pricing {
    private static final int CHECKED_PATHS = 1_000_000;
    private static final int PLAUSIBLE_ERRORS = 4;

    private Pricing() {}

    public static void run(Gpu gpu, Contract contract, int paths, int seed, PrintStream out) {
        double exact = contract.closedForm();
        out.printf(
                "A European %s: spot %s, strike %s, %s years, rate %s, volatility %s%n%n",
                contract.put() ? "put" : "call",
                contract.spot(),
                contract.strike(),
                contract.years(),
                contract.rate(),
                contract.volatility());
        out.printf("%15s %14s %16s%n", "paths", "price", "standard error");
        for (long fewer = 1000; fewer < paths; fewer *= 10) printRow(gpu, contract, (int) fewer, seed, out);
        MonteCarlo.Estimate estimate = printRow(gpu, contract, paths, seed, out);
        out.printf("%15s %14.6f%n%n", "closed form", exact);

        // The payoff is a difference of floats as large as the prices.
        double rounding = 1e-6 * (contract.spot() + estimate.price());
        if (Math.abs(estimate.price() - exact) <= PLAUSIBLE_ERRORS * estimate.standardError() + rounding) {
            out.println("The closed form is within " + PLAUSIBLE_ERRORS + " standard errors, rounding aside.");
        } else {
            out.println("The closed form is NOT within " + PLAUSIBLE_ERRORS
                    + " standard errors. Paths too rare to have been drawn can hold much of an option's value.");
        }

        int checked = Math.min(paths, CHECKED_PATHS);
        double device = MonteCarlo.estimate(gpu, contract, checked, seed).price();
        double java = MonteCarlo.priceInJava(contract, checked, seed);
        if (!(Math.abs(device - java) <= 10 * rounding)) {
            throw new ExampleException("The device gave " + device + " where plain Java gives " + java);
        }
        out.printf("Checked against plain Java: on the first %,d paths it gives %.6f.%n", checked, java);
    }

    private static MonteCarlo.Estimate printRow(Gpu gpu, Contract contract, int paths, int seed, PrintStream out) {
        MonteCarlo.Estimate estimate = MonteCarlo.estimate(gpu, contract, paths, seed);
        out.printf("%,15d %14.6f %16.6f%n", paths, estimate.price(), estimate.standardError());
        return estimate;
    }
}
