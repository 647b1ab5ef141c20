package dev.kernelsmith.algorithms.matrices;

/**
 * How a kernel divides a product. A workgroup makes one block of the result, from slices of both factors.
 *
 * @param depth that of a slice
 * @param run the neighbours in memory that an invocation takes together. More than one needs an aligned product.
 * @param fetchesEarly whether a slice is fetched in the pass before the one that shares it. That is faster only if the fetched
 *     elements stay untouched in their registers, which they do not as shorts, or where a factor may be transposed.
 */
record Blocking(int rows, int columns, int depth, int invocations, int run, boolean fetchesEarly) {
    /** {@return the pieces of this size that cover a length} */
    static int cover(int length, int size) {
        return length / size + (length % size == 0 ? 0 : 1);
    }

    /** {@return whether slices are whole, and each row in memory starts a run} */
    boolean suits(Product product) {
        return run == 1
                || (product.k() % depth == 0
                        && product.n() % run == 0
                        && (!product.transposesA() || product.m() % run == 0));
    }

    /** {@return the number of blocks in all results of the batch} */
    int blocks(Product product) {
        return cover(product.m(), rows) * cover(product.n(), columns) * product.batch();
    }

    /** {@return the elements that each invocation fetches for a slice of the first factor} */
    int fetchesOfA() {
        return rows * depth / invocations;
    }

    int fetchesOfB() {
        return columns * depth / invocations;
    }
}
