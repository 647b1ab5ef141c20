package dev.kernelsmith.format;

/** What not every device has. */
public enum Feature {
    F64,
    I64,
    SUBGROUPS,
    /** The atomic operations on longs and doubles, other than an addition of longs whose result is unused. */
    ATOMICS64;

    /** {@return the name in a launcher, and in {@code GpuInfo}} */
    @Override
    public String toString() {
        return KernelFormat.word(this);
    }
}
