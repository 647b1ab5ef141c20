package dev.kernelsmith.algorithms.matrices;

/**
 * A batch of products, as a kernel sees it. Along Z, the grid goes through the batch once for each part of the depth.
 *
 * @param partDepth how much of {@code k} one workgroup sums over
 */
public record Product(int m, int n, int k, boolean transposesA, boolean transposesB, int batch, int partDepth) {
    /** {@return the same, for a kernel that is given no transposed factor} It also tells the compiler so. */
    Product untransposed() {
        return new Product(m, n, k, false, false, batch, partDepth);
    }

    Product inPartsOf(int depth) {
        return new Product(m, n, k, transposesA, transposesB, batch, depth);
    }
}
