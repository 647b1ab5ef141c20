package dev.kernelsmith.processor.diagnostic;

import org.jspecify.annotations.Nullable;

/**
 * One error to report.
 *
 * @param cause a second place to point at
 * @param awaitsClass whether the error would go away if another processor generated a missing class
 */
public record Finding(
        String message, Location location, @Nullable Finding cause, boolean awaitsClass) {
    public Finding(String message, Location location) {
        this(message, location, null, false);
    }

    /** {@return the message, with the call chain if it is about a helper} */
    public String text() {
        String chain = location.callChain();
        return chain.isEmpty() ? message : message + "\nReached through " + chain;
    }
}
