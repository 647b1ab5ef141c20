package dev.kernelsmith.runtime.data;

import dev.kernelsmith.runtime.driver.HostSpan;

/** Where flat values from a device go. Several are filled in steps, so that a failure leaves them all unchanged. */
public interface Destination {
    /** Takes the values. */
    HostSpan span();

    /** Whether the span is out of the user's sight, and the steps below must follow. */
    default boolean isStaged() {
        return false;
    }

    /** Makes Java's objects from the span, which may fail. */
    default void decode() {}

    /** Stores those objects in the user's array. */
    default void commit() {}

    static Destination of(HostSpan span) {
        return () -> span;
    }
}
