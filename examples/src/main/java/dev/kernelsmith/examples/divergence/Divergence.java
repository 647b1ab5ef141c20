package dev.kernelsmith.examples.divergence;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.Timing;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.PerformanceReport;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Prints the checked device's report on the two kernels of {@link Scramble}, then times them on the device. */
public final class Divergence {
    private static final int ROUNDS = 256;
    private static final int REPORTED_ITEMS = 256;

    private Divergence() {}

    public static void run(Gpu gpu, int items, PrintStream out) {
        int[] in = new int[REPORTED_ITEMS];
        int[] result = new int[REPORTED_ITEMS];
        Grid grid = Grid.of(REPORTED_ITEMS);
        print(
                out,
                "Even and odd items side by side",
                PerformanceReport.of(checked -> new ScrambleGpu(checked).divergent(grid, ROUNDS, in, result)));
        print(
                out,
                "Even items first, then odd items",
                PerformanceReport.of(checked -> new ScrambleGpu(checked).cured(grid, ROUNDS, in, result)));
        out.printf("The cure pays with strided memory access, which is cheap beside %d rounds.%n%n", ROUNDS);
        time(gpu, items, out);
    }

    private static void print(PrintStream out, String title, PerformanceReport report) {
        out.printf("%s: %.0f%% of the lanes are idle.%n%n%s%n", title, 100 * report.idleShare(), report);
    }

    private static void time(Gpu gpu, int items, PrintStream out) {
        int[] in = new SplittableRandom(1).ints(items).toArray();
        int[] expected = new int[items];
        Arrays.parallelSetAll(expected, i -> Scramble.scramble(i, in[i], ROUNDS));

        ScrambleGpu kernels = new ScrambleGpu(gpu);
        Grid grid = Grid.of(items);
        try (GpuBuffer<int[]> input = gpu.upload(in)) {
            double divergent = millis(gpu, expected, output -> kernels.divergent(grid, ROUNDS, input, output));
            double cured = millis(gpu, expected, output -> kernels.cured(grid, ROUNDS, input, output));
            out.printf("%d items on this device: divergent %.2f ms, cured %.2f ms.%n", items, divergent, cured);
        }
        out.println("Checked against plain Java: both give the same result.");
    }

    private static double millis(Gpu gpu, int[] expected, Consumer<GpuBuffer<int[]>> launch) {
        try (GpuBuffer<int[]> output = gpu.allocate(int[].class, expected.length)) {
            double millis = Timing.bestMillis(() -> {
                launch.accept(output);
                gpu.finish();
            });
            if (!Arrays.equals(output.read(), expected)) {
                throw new ExampleException("The result differs from plain Java's.");
            }
            return millis;
        }
    }
}
