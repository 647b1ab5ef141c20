package dev.kernelsmith.runtime;

import org.jspecify.annotations.Nullable;

/** The device could not do what was asked, or there is no such device. */
public sealed class GpuException extends RuntimeException permits KernelFaultException {
    private static final long serialVersionUID = 1L;

    /** Makes an exception without a cause. */
    public GpuException(String message) {
        super(message);
    }

    /** Makes an exception that {@code cause} led to. */
    @SuppressWarnings("exports") // Callers need no JSpecify.
    public GpuException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
