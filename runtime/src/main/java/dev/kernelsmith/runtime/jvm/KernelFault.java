package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.FaultMessages;
import java.util.Objects;

/** Ends a launch. Its message is the whole text for the user, and its stack trace runs through the kernel. */
public final class KernelFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public KernelFault(String message) {
        super(message);
    }

    KernelFault(String message, Throwable cause) {
        super(message, cause);
    }

    /** Words whatever a kernel threw as the other devices do. */
    static String describe(KernelDescriptor kernel, Throwable thrown) {
        String message = Objects.requireNonNullElse(thrown.getMessage(), "");
        if (thrown instanceof KernelFault) {
            return message;
        }
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String file = frame.getFileName();
            if (file != null && CopyLoader.NAME.equals(frame.getClassLoaderName())) {
                int line = Math.max(0, frame.getLineNumber());
                if (thrown instanceof AssertionError) {
                    return FaultMessages.assertion(kernel, file, line, message);
                }
                return thrown instanceof ArithmeticException && message.equals("/ by zero")
                        ? FaultMessages.division(kernel, file, line)
                        : FaultMessages.at(kernel, file, line, thrown.toString());
            }
        }
        return FaultMessages.in(kernel, thrown.toString());
    }
}
