package dev.kernelsmith.algorithms.matrices;

/**
 * A matrix times a vector, for any type of number: one invocation's view of its workgroup's rows. A workgroup takes two long
 * rows together, which share their loads of the vector. It takes only one if rows do not start on a run, and of short rows one
 * for each invocation.
 *
 * @param partLength the columns that one workgroup sums over, in whole runs
 * @param run the neighbours that an invocation takes together
 */
record Strip(int m, int n, int partLength, int run, int lane, int group, int part) {
    static final int GROUP = 128;
    static final int ROWS = 2;

    private static final int LONG_ROW = 64;

    /** {@return the rows that one workgroup takes} */
    static int rows(int n, int run) {
        return n < LONG_ROW ? GROUP : n % run == 0 ? ROWS : 1;
    }

    void multiply(Terms terms, Sums sums) {
        if (rows(n, run) == ROWS) inRuns(terms, sums);
        else singly(terms, sums);
    }

    /** It counts in runs, which shows the compiler that each is aligned. Past the last row it reads that one again. */
    private void inRuns(Terms terms, Sums sums) {
        int top = group * ROWS;
        int first = part * (partLength / run);
        int count = Math.min(partLength / run, n / run - first);
        for (int at = lane; at < count; at += GROUP) {
            for (int slot = 0; slot < ROWS; slot++) {
                int row = Math.min(top + slot, m - 1);
                terms.add(slot, row, run * (first + at), run * (row * (n / run) + first + at), run);
            }
        }
        for (int slot = 0; slot < ROWS; slot++) terms.total(slot);
        for (int slot = 0; slot < ROWS; slot++) {
            if (lane == slot && slot < m - top) Sums.finish(sums, slot, 0, part * m + top + slot, 1);
        }
    }

    private void singly(Terms terms, Sums sums) {
        boolean isShort = n < LONG_ROW;
        int row = isShort ? group * GROUP + lane : group;
        int first = part * partLength;
        int count = row < m ? Math.min(partLength, n - first) : 0;
        int step = isShort ? 1 : GROUP;
        for (int at = isShort ? 0 : lane; at < count; at += step)
            terms.add(0, row, first + at, row * n + first + at, 1);
        if (!isShort) terms.total(0);
        if (isShort ? row < m : lane == 0) Sums.finish(sums, 0, 0, part * m + row, 1);
    }
}
