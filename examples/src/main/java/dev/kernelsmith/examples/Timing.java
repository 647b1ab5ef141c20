package dev.kernelsmith.examples;

/** A rough clock for the examples. The benchmarks measure with care. */
public final class Timing {
    private static final int RUNS = 3;

    private Timing() {}

    /** The quickest of a few runs, in milliseconds. The first run also compiles the code. */
    public static double bestMillis(Runnable work) {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            work.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e6;
    }
}
