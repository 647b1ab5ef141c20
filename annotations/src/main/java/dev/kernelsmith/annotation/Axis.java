package dev.kernelsmith.annotation;

/** An axis of the grid. */
public enum Axis {
    /** The first axis. Invocations that are neighbours along it should touch neighbouring array elements. */
    X,
    /** The second axis. */
    Y,
    /** The third axis. */
    Z
}
