package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import java.util.List;

/** Drivers reorder sums of doubles and round their quotients roughly, or have none, so that they are emulated. */
final class DoubleChecks {
    private static final double[] VALUES = {
        0, 1, 3, -2, 0.1, 1e-3, 7.654321, 1e17, -1e19, Double.POSITIVE_INFINITY, Double.NaN
    };

    /** The library keeps within 4 ULP of {@code StrictMath}, and {@code Math} within 1. */
    private static final int ULPS = 5;

    private DoubleChecks() {}

    @Kernel(exactFloats = true)
    static void round(@GlobalId int i, double[] values, double[] out) {
        double a = values[i / values.length];
        double b = values[i % values.length];
        out[6 * i] = (a + b) - a;
        out[6 * i + 1] = a * b + a;
        out[6 * i + 2] = a / b;
        out[6 * i + 3] = Math.sqrt(a);
        out[6 * i + 4] = !(a < b) ? 1 : 0;
        out[6 * i + 5] = (double) (long) a;
    }

    @Kernel
    static void evaluate(@GlobalId int i, double[] values, double[] out) {
        out[i] = Math.exp(values[i / values.length]);
    }

    static void arithmetic(Gpu gpu, Differences found) {
        List<String> expressions = List.of("(a + b) - a", "a * b + a", "a / b", "Math.sqrt(a)", "!(a < b)", "(long) a");
        new Pairs(VALUES, expressions, 0)
                .compare(
                        double[]::new,
                        (grid, out) -> new DoubleChecksGpu(gpu).round(grid, VALUES, out),
                        (i, out) -> round(i, VALUES, out),
                        found);
    }

    static void functions(Gpu gpu, Differences found) {
        new Pairs(VALUES, List.of("Math.exp(a)"), ULPS)
                .compare(
                        double[]::new,
                        (grid, out) -> new DoubleChecksGpu(gpu).evaluate(grid, VALUES, out),
                        (i, out) -> evaluate(i, VALUES, out),
                        found);
    }
}
