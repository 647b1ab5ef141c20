package dev.kernelsmith.runtime.descriptor;

import java.util.List;

/** A place in the Java source where the kernel can fault. */
public sealed interface FaultSite {
    /** {@return the source file's name, without folders} */
    String file();

    /** {@return the line in that file} */
    int line();

    /** An index into the array parameter of the kernel that is called {@code array}. */
    record ParameterIndex(String file, int line, String array) implements FaultSite {}

    /** An index into a local or shared array. */
    record LocalIndex(String file, int line, String array, int length) implements FaultSite {}

    /** An index into a table or an inner dimension of a parameter, whose length the device reports. */
    record Index(String file, int line, String array) implements FaultSite {}

    /** An integer division or remainder. */
    record Division(String file, int line) implements FaultSite {}

    /** An {@code assert}. Its message is {@code format}, which is empty without one, applied to the values. */
    record Assertion(String file, int line, String format, List<Class<?>> valueTypes) implements FaultSite {
        /** Copies the types. */
        public Assertion {
            valueTypes = List.copyOf(valueTypes);
        }
    }

    /** Any other fault, with a fixed message. */
    record Other(String file, int line, String message) implements FaultSite {}
}
