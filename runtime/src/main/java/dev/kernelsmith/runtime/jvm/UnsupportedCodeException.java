package dev.kernelsmith.runtime.jvm;

/** The kernel cannot be copied. The message completes "The JVM device cannot run the kernel: ". */
final class UnsupportedCodeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnsupportedCodeException(String reason) {
        super(reason);
    }

    UnsupportedCodeException(String reason, Throwable cause) {
        super(reason, cause);
    }
}
