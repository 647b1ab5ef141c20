package dev.kernelsmith.runtime.descriptor;

import java.util.List;

/**
 * A place where the kernel prints to {@code System.out}.
 *
 * @param format a format for {@link String#format}, with its own line ends
 * @param valueTypes the primitive types of the values that it takes
 */
public record PrintSite(String format, List<Class<?>> valueTypes) {
    /** Copies the types. */
    public PrintSite {
        valueTypes = List.copyOf(valueTypes);
    }
}
