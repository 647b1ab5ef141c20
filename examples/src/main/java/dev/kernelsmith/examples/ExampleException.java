package dev.kernelsmith.examples;

/** An example cannot go on. The message is for the person who ran it. */
public final class ExampleException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ExampleException(String message) {
        super(message);
    }

    public ExampleException(String message, Throwable cause) {
        super(message, cause);
    }
}
