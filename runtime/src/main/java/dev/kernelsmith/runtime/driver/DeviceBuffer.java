package dev.kernelsmith.runtime.driver;

/** A driver's storage for one array of primitives. Compared by identity. */
public interface DeviceBuffer {
    /** The number of elements. */
    int length();
}
