package dev.kernelsmith.examples.solver;

import java.util.Arrays;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;

/** Draws the residual against the steps, on a logarithmic scale. It is text, so that a machine without fonts can label it. */
public final class ResidualPlot {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 400;
    private static final int MARGIN = 56;

    /** A residual of zero has no logarithm, and is drawn here. */
    private static final double LEAST = 1e-20;

    private ResidualPlot() {}

    /** Returns the picture as SVG. */
    public static String draw(List<Double> residuals) {
        double[] logs = residuals.stream()
                .mapToDouble(each -> Math.log10(Math.max(LEAST, each)))
                .toArray();
        int top = (int) Math.ceil(Arrays.stream(logs).max().orElseThrow());
        int bottom =
                Math.min(top - 1, (int) Math.floor(Arrays.stream(logs).min().orElseThrow()));
        int steps = logs.length - 1;
        DoubleUnaryOperator y = log -> MARGIN + (top - log) / (top - bottom) * (HEIGHT - 2 * MARGIN);
        DoubleUnaryOperator x = step -> MARGIN + step / steps * (WIDTH - 2 * MARGIN);
        Formatter svg = new Formatter(Locale.ROOT);
        svg.format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>%n",
                WIDTH, HEIGHT);
        svg.format("<rect width='100%%' height='100%%' fill='white'/>%n");
        svg.format("<text x='%d' y='%d'>Relative residual, by step</text>%n", MARGIN, MARGIN / 2);
        for (int power = top; power >= bottom; power -= 1 + (top - bottom) / 16) {
            double level = y.applyAsDouble(power);
            svg.format("<path d='M%d %.1fH%d' stroke='#ddd'/>%n", MARGIN, level, WIDTH - MARGIN);
            svg.format("<text x='%d' y='%.1f' text-anchor='end'>1e%d</text>%n", MARGIN - 8, level + 4, power);
        }
        for (int step : new int[] {0, steps / 2, steps}) {
            svg.format(
                    "<text x='%.1f' y='%d' text-anchor='middle'>%d</text>%n",
                    x.applyAsDouble(step), HEIGHT - MARGIN + 20, step);
        }
        svg.format("<polyline fill='none' stroke='#1f5fa8' stroke-width='1.5' points='");
        for (int step = 0; step <= steps; step++)
            svg.format("%.1f,%.1f ", x.applyAsDouble(step), y.applyAsDouble(logs[step]));
        return svg.format("'/>%n</svg>%n").toString();
    }
}
