package dev.kernelsmith.runtime.driver;

/** A kernel that one driver is ready to run. */
public interface DeviceKernel {
    /** Runs the kernel, now or later but without needing a further call. The next {@link Fence} has its fault. */
    void launch(Launch launch);
}
