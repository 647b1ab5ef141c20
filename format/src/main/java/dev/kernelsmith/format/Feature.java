package dev.kernelsmith.format;

/** What not every device has. */
public enum Feature {
    F64,
    I64,
    SUBGROUPS,
    /** The atomic operations on longs and doubles, other than an addition of longs whose result is unused. */
    ATOMICS64,
    /**
     * A workgroup that has started goes on while others wait for it. No launcher requires this, since a wait looks like
     * any loop: the host code asks for it.
     */
    FORWARD_PROGRESS;

    /** {@return the name in a launcher, and in {@code GpuInfo}} */
    @Override
    public String toString() {
        return KernelFormat.word(this);
    }
}
