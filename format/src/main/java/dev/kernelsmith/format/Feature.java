package dev.kernelsmith.format;

/** What not every device has. */
public enum Feature {
    F64,
    I64,
    SUBGROUPS,
    /** The atomic operations on longs and doubles, other than an addition of longs whose result is unused. */
    ATOMICS64;

    /** {@return whether a kernel's emulated variants do without it} */
    public boolean canBeEmulated() {
        return this != ATOMICS64;
    }

    /** {@return the name in a launcher, and in {@code GpuInfo}} */
    @Override
    public String toString() {
        return KernelFormat.word(this);
    }
}
