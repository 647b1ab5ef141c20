package dev.kernelsmith.runtime.driver;

/** A driver's storage for one array of primitives. Compared by identity. */
public interface DeviceBuffer {
    /** The number of elements. */
    int length();

    /** Whether it has the memory of a buffer that was released, so that making it took no more. */
    default boolean isReused() {
        return false;
    }
}
