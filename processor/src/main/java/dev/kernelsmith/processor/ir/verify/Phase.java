package dev.kernelsmith.processor.ir.verify;

/** How far code has come. Each phase allows some kinds of node that the one before did not, or ends some. */
public enum Phase {
    /** As a front end left it. Only here does it have a {@code Region}, and only here can it have no {@code Warn}. */
    TRANSLATED,
    /** The overshoot guard is in place. Optimisation happens here, as no expression yet changes by itself. */
    GUARDED,
    /** It may ask whether it has {@code FAULTED}. */
    LOWERED,
    /** Of the workgroup's collectives, only {@code ANY} and a {@code PICK} of a shared array's first element may remain. */
    EXPANDED,
    /** An index may be a {@code LANE} or a {@code RUN}. */
    VECTORISED,
    /** A break leaves only the innermost block or loop, or the routine. */
    STRUCTURED;

    boolean hasReached(Phase other) {
        return compareTo(other) >= 0;
    }
}
