package dev.kernelsmith.benchmarks.peers;

/** A peer cannot run on this machine. The message says what it lacks. */
public final class UnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnavailableException(String reason) {
        super(reason);
    }

    UnavailableException(String reason, Throwable cause) {
        super(reason, cause);
    }
}
