package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;

/** Mesa 22 ends long loops early, and misplaces stores to local arrays. No driver reports a bad index or divisor. */
final class ControlChecks {
    private static final int PASSES = 1_200_000;
    private static final int SORTED = 10;

    private ControlChecks() {}

    @Kernel
    static void divide(@GlobalId int i, int index, int divisor, int[] values) {
        values[i] = values[index] / divisor;
    }

    @Kernel
    static void collatz(@GlobalId int i, int passes, int[] out) {
        int value = 27 + i;
        int steps = 0;
        // The next pass depends on the last, so no compiler can join them.
        for (int done = 0; done < passes; done += value == 0 ? 2 : 1) {
            value = value == 1 ? done | 1 : (value & 1) == 0 ? value >>> 1 : 3 * value + 1;
            steps++;
        }
        out[i] = steps ^ value;
    }

    @Kernel
    static void sort(@GlobalId int i, int count, int[] out) {
        int[] items = new int[SORTED];
        for (int k = 0; k < count; k++) items[k] = ((i + 1) * (k + 3) * 40_503) % 101;
        for (int end = count - 1; end > 0; end--) {
            for (int k = 0; k < end; k++) {
                if (items[k] > items[k + 1]) {
                    int larger = items[k];
                    items[k] = items[k + 1];
                    items[k + 1] = larger;
                }
            }
        }
        int digest = 0;
        for (int k = 0; k < count; k++) {
            int[] fresh = new int[SORTED];
            fresh[items[k] % SORTED]++;
            digest = 31 * digest + items[k] + fresh[k];
        }
        out[i] = digest;
    }

    static void faults(Gpu gpu, Differences found) {
        int[][] bad = {{4, 1}, {-1, 1}, {0, 0}};
        for (int[] arguments : bad) {
            String expression = "values[" + arguments[0] + "] / " + arguments[1] + ", with 4 values";
            try {
                new ControlChecksGpu(gpu).divide(Grid.of(1), arguments[0], arguments[1], new int[4]);
                found.add(expression, "Java throws, but the device does not");
            } catch (KernelFaultException expected) {
                if (!String.valueOf(expected.getMessage()).contains("ControlChecks.java")) throw expected;
            }
        }
    }

    static void longLoops(Gpu gpu, Differences found) {
        int[] java = new int[8];
        int[] device = new int[8];
        new ControlChecksGpu(gpu).collatz(Grid.of(device.length), PASSES, device);
        for (int i = 0; i < java.length; i++) collatz(i, PASSES, java);
        found.compare("a loop of " + PASSES + " passes", java, device);
    }

    static void localArrays(Gpu gpu, Differences found) {
        int[] java = new int[100];
        int[] device = new int[100];
        new ControlChecksGpu(gpu).sort(Grid.of(device.length), SORTED - 1, device);
        for (int i = 0; i < java.length; i++) sort(i, SORTED - 1, java);
        found.compare("the digest of a sorted local array", java, device);
    }
}
