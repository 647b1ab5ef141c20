package dev.kernelsmith.runtime.jvm;

/** What the rewritten code tells an {@link Observer}. */
public enum Observed {
    NOTHING,
    /** Accesses to buffers and shared arrays. Bad indices then fault even where the kernel has opted out. */
    ACCESSES,
    /** Those accesses, and each invocation's path through the code. */
    ACCESSES_AND_PATHS
}
