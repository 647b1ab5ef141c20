package dev.kernelsmith.runtime.driver;

/**
 * Elements on their way from a buffer to the host. Exactly one of its methods is called, once.
 *
 * <p>If the fence that follows it is passed as soon as it is made, that call comes before the driver's next command.
 * Otherwise it may overlap any other call, and later commands must not change what it gives.
 */
public interface Download {
    /** Copies the elements to a span of their type and number. The fence that follows it has been passed. */
    void copyTo(HostSpan target);

    /** Says that the elements are not wanted. */
    void discard();
}
