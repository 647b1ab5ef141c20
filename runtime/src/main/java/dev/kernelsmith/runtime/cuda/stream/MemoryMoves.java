package dev.kernelsmith.runtime.cuda.stream;

/** What takes copies and fills of device memory, in order: a stream, or a graph that is being built. */
public interface MemoryMoves {
    /** The ranges do not overlap. */
    void copy(long target, long source, long bytes);

    /** Sets values of 1, 2 or 4 bytes to the low bytes of {@code value}. */
    void set(long target, int valueBytes, int value, long count);
}
