package dev.kernelsmith.algorithms.fourier;

/**
 * One trip through memory. It cuts each signal into lines of {@code radix} values, and transforms each line. Unless it is
 * the last of its transform, it then multiplies them by the roots that the remaining passes need.
 *
 * @param lines those of all signals together
 * @param linesPerGroup how many a workgroup takes
 * @param inner how many transforms are interleaved in a signal: 1 for a row, and the columns of a matrix
 * @param remaining the length that this pass and the later ones have to transform
 */
record Pass(int radix, int lines, int linesPerGroup, int inner, int remaining, End from, End to) {
    static final int GROUP = 256;

    /**
     * An invocation's share of a line, at one end.
     *
     * @param column the line's number in the workgroup
     * @param first the place of its first value in the line
     * @param sharers the invocations of a line, which take its values in turn
     */
    record Seat(int column, int first, int sharers) {}

    int groups() {
        return (lines - 1) / linesPerGroup + 1;
    }

    /** {@return a seat such that neighbouring invocations get neighbours in memory} */
    Seat seat(End end, int lane) {
        int sharers = SmallDivisor.of(linesPerGroup).divide(GROUP);
        boolean isAlongLine = end.stride() == 1;
        int divisor = isAlongLine ? sharers : linesPerGroup;
        int slow = SmallDivisor.of(divisor).divide(lane);
        int fast = lane - slow * divisor;
        return new Seat(isAlongLine ? slow : fast, isAlongLine ? fast : slow, sharers);
    }

    /** {@return whether a seat has a value with this number, in a full workgroup} */
    boolean has(Seat seat, int item) {
        return seat.column() < linesPerGroup
                && seat.first() < seat.sharers()
                && seat.first() + item * seat.sharers() < radix;
    }
}
