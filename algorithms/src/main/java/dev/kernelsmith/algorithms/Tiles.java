package dev.kernelsmith.algorithms;

/** How a matrix is cut into tiles. */
final class Tiles {
    private Tiles() {}

    static int cover(int length, int size) {
        return length / size + (length % size == 0 ? 0 : 1);
    }
}
