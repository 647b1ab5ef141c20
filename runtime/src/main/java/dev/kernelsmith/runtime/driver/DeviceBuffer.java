package dev.kernelsmith.runtime.driver;

/** A driver's storage for one array of primitives. Compared by identity. */
public interface DeviceBuffer {
    /** The number of elements. */
    int length();

    /** The driver's own buffer that has the elements: this one, unless it is a {@link DeviceRange}. */
    default DeviceBuffer whole() {
        return this;
    }

    /** The index of the first element in {@link #whole}. */
    default int start() {
        return 0;
    }

    /** Whether it has the memory of a buffer that was released, so that making it took no more. */
    default boolean isReused() {
        return false;
    }
}
