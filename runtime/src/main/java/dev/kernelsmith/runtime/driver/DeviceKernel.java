package dev.kernelsmith.runtime.driver;

/** A kernel that one driver is ready to run. */
public interface DeviceKernel {
    /**
     * Runs the kernel, now or later but without needing a further call. A fault is not thrown: {@link Driver#finish()}
     * returns it.
     */
    void launch(Launch launch);
}
