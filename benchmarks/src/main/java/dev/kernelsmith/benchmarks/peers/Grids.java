package dev.kernelsmith.benchmarks.peers;

/** Arithmetic on grids. */
final class Grids {
    private Grids() {}

    /** How many groups of {@code size} cover {@code count} items. */
    static int groups(int count, int size) {
        return (count + size - 1) / size;
    }
}
