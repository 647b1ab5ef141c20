package dev.kernelsmith.examples.solver;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.solver.Steps.Progress;
import dev.kernelsmith.runtime.Gpu;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Steps until the residual is small enough, and checks the solution in plain Java. */
public final class Solver {
    /** How far rounding may take the residual that the steps carry along from the true one, relative to {@code |A| |x| + |b|}. */
    private static final double DRIFT = 1e-11;

    /** @param residuals the length of {@code b - A x} over that of {@code b}, at the start and after each step */
    @SuppressWarnings("ArrayRecordComponent")
    public record Solution(double[] x, List<Double> residuals, boolean converged) {}

    private Solver() {}

    /** Gives up after the first graph that brings the steps to {@code mostSteps}, and then says so. */
    public static Solution run(Gpu gpu, Csr a, double[] b, double tolerance, int mostSteps, PrintStream out) {
        double length = length(b.length, i -> b[i]);
        double goal = Math.pow(tolerance * length, 2);
        if (!(goal >= Double.MIN_NORMAL && Double.isFinite(length))) {
            throw new ExampleException(
                    "The right-hand side is zero, or too small or too large to be squared in doubles.");
        }
        List<Double> residuals = new ArrayList<>(List.of(1.0));
        boolean converged = false;
        double[] x;
        try (ConjugateGradient method = new ConjugateGradient(gpu, a, b, goal)) {
            method.start();
            while (!converged && residuals.size() <= mostSteps) {
                method.advance();
                for (Progress step : method.progress()) {
                    if (converged) break;
                    requireSound(step, residuals.size());
                    residuals.add(Math.sqrt(step.squared()) / length);
                    converged = step.squared() <= goal;
                }
            }
            x = method.solution().read();
        }
        double claimed = residuals.get(residuals.size() - 1);
        double actual = check(a, b, x, claimed * length) / length;
        out.printf(
                "%s after %,d steps, with a relative residual of %.1e.%n",
                converged ? "Converged" : "Had NOT converged", residuals.size() - 1, claimed);
        DoubleSummaryStatistics range = Arrays.stream(x).summaryStatistics();
        out.printf("The solution's elements range from %.6g to %.6g.%n", range.getMin(), range.getMax());
        out.printf("Checked against plain Java, which finds a relative residual of %.1e.%n", actual);
        return new Solution(x, residuals, converged);
    }

    private static void requireSound(Progress step, int number) {
        if (step.curvature() <= 0) {
            throw new ExampleException(
                    "The matrix is not positive definite, as step %d has found. The conjugate gradient method cannot solve it."
                            .formatted(number));
        }
        if (!Double.isFinite(step.curvature()) || !Double.isFinite(step.squared())) {
            throw new ExampleException(
                    "Step %d has overflowed. The matrix is singular, or its values are too large.".formatted(number));
        }
    }

    /** Returns the length of the true residual. */
    private static double check(Csr a, double[] b, double[] x, double claimed) {
        double actual = length(b.length, row -> b[row] - a.times(row, x));
        Csr sizes = new Csr(
                a.rowStart(),
                a.column(),
                Arrays.stream(a.value()).map(Math::abs).toArray());
        double[] largest = Arrays.stream(x).map(Math::abs).toArray();
        double scale = length(b.length, row -> Math.abs(b[row]) + sizes.times(row, largest));
        if (!(Math.abs(actual - claimed) <= DRIFT * scale)) {
            throw new ExampleException(
                    "The device gave a residual of " + claimed + " where plain Java gives " + actual);
        }
        return actual;
    }

    private static double length(int size, IntToDoubleFunction element) {
        return Math.sqrt(IntStream.range(0, size)
                .mapToDouble(element)
                .map(each -> each * each)
                .sum());
    }
}
