package dev.kernelsmith.runtime.descriptor;

/** The invocations in one workgroup along each axis. */
public record WorkgroupSize(int x, int y, int z) {
    /** Refuses a size below 1. */
    public WorkgroupSize {
        if (x < 1 || y < 1 || z < 1) {
            throw new IllegalArgumentException("A workgroup size must be positive, not " + x + "x" + y + "x" + z);
        }
    }
}
