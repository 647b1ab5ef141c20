package dev.kernelsmith.algorithms.matrices;

/**
 * One invocation's part in bringing the slices of a factor to shared memory. Neighbouring invocations take neighbouring runs
 * in memory, whichever way the factor lies.
 *
 * <p>No index leaves the matrix, so that a run is one load: with {@code @Pad}, PTX would confine and select each element apart.
 * Past the last row or column an invocation reads the last one again, which reaches no stored result.
 *
 * @param side the extent of a slice along its outer index
 * @param alongDepth whether neighbours in memory are neighbours in depth
 * @param firsts where each of its runs lies in the first slice, counted in runs
 * @param step the runs from one slice to the next
 */
@SuppressWarnings("ArrayRecordComponent") // A kernel never compares its records.
record Feed(Factor factor, Blocking blocking, int side, int lane, boolean alongDepth, int[] firsts, int step) {
    /**
     * Finds the runs in the first slice.
     *
     * @param corner the index of the element at which that slice starts
     * @param outerLeft the rows or columns of the matrix from there on
     * @param pitch the length of a row in memory
     */
    void aim(int corner, int outerLeft, int pitch) {
        int run = blocking.run();
        for (int piece = 0; piece < firsts.length; piece++) {
            int offset = alongDepth
                    ? Math.min(outer(piece, true), outerLeft - 1) * pitch + deep(piece, true)
                    : deep(piece, false) * pitch + Math.min(outer(piece, false), outerLeft - run);
            firsts[piece] = (corner + offset) >>> Integer.numberOfTrailingZeros(run);
        }
    }

    /** @param depthLeft the depth from this slice on */
    void fetch(int slice, int depthLeft) {
        int run = blocking.run();
        for (int piece = 0; piece < firsts.length; piece++) {
            int index = counts(deep(piece, alongDepth), depthLeft) ? run * (firsts[piece] + slice * step) : 0;
            for (int e = 0; e < run; e++) factor.fetch(piece * run + e, index, e);
        }
    }

    void share(int stage, int depthLeft) {
        if (alongDepth) share(stage, depthLeft, true);
        else share(stage, depthLeft, false);
    }

    private void share(int stage, int depthLeft, boolean along) {
        int run = blocking.run();
        for (int piece = 0; piece < firsts.length; piece++) {
            int outer = outer(piece, along);
            int deep = deep(piece, along);
            for (int e = 0; e < run; e++) {
                factor.share(
                        piece * run + e,
                        counts(deep, depthLeft),
                        stage,
                        along ? outer : outer + e,
                        along ? deep + e : deep);
            }
        }
    }

    /** An aligned product has only whole slices. */
    private boolean counts(int deep, int depthLeft) {
        return blocking.run() > 1 || deep < depthLeft;
    }

    private int outer(int piece, boolean along) {
        return along ? line(piece, blocking.depth()) : place(side);
    }

    private int deep(int piece, boolean along) {
        return along ? place(blocking.depth()) : line(piece, side);
    }

    /** {@return the line of a slice that holds the piece, if a line in memory has this length} */
    private int line(int piece, int length) {
        int runs = length / blocking.run();
        return piece * (blocking.invocations() / runs) + lane / runs;
    }

    private int place(int length) {
        return lane % (length / blocking.run()) * blocking.run();
    }
}
