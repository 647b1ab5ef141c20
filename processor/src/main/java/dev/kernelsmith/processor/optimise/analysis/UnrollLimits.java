package dev.kernelsmith.processor.optimise.analysis;

/**
 * How far a target wants loops unrolled. Sizes are numbers of operations.
 *
 * @param largestRoutine the size at which all unrolling stops
 */
public record UnrollLimits(int largestRoutine, Whole whole, Open open, Counted counted) {
    /** {@return those for the variants that run only if a launch's proof fails}, which are worth less room in a jar */
    public UnrollLimits modest() {
        Counted fewer = new Counted(
                counted.usualCopies(), counted.usualCopies(), counted.stridedCopies(), 0, counted.smallRound());
        return new UnrollLimits(largestRoutine, whole, open, fewer);
    }

    /** {@return those for code that few threads run}, which needs only a few loads in flight, so as not to hold up the launch */
    public UnrollLimits forEdges() {
        return new UnrollLimits(largestRoutine, whole, open, new Counted(4, 4, 4, 0, 512));
    }

    /**
     * For a loop whose passes are known, and are all written out.
     *
     * @param largestWithLocalArray for a loop that may thereby move a local array into registers
     */
    public record Whole(int largest, int largestWithLocalArray) {}

    /** For a loop of unknown length, whose body is repeated with its tests. */
    public record Open(int mostCopies, int largestBody) {}

    /**
     * For a counted loop, which runs in rounds of several passes.
     *
     * @param stridedCopies the most where a workgroup strides along a row, which leaves each invocation few passes
     * @param smallRound the size up to which a round gets more than the usual copies
     */
    public record Counted(int usualCopies, int mostCopies, int stridedCopies, int smallRound, int largestRound) {}
}
