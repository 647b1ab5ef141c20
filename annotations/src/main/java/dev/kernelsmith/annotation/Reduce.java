package dev.kernelsmith.annotation;

/** How a launcher combines the values that the invocations of a {@link Kernel} return. */
public enum Reduce {
    /** The kernel returns nothing, or names a method of its own in {@link Kernel#reduceBy}. */
    NONE,
    /** Their sum, which is 0 for an empty grid. Integers wrap around, and floats are added in an order that the device fixes. */
    SUM,
    /** The least of them, as {@link Math#min} has it. */
    MIN,
    /** The greatest of them, as {@link Math#max} has it. */
    MAX
}
