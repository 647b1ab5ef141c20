package dev.kernelsmith.processor.ir;

/** What a failed check means. The runtime words the exception from this. */
public sealed interface FaultSite {
    String file();

    int line();

    /** An index into an array parameter. */
    record ParameterIndex(String file, int line, String array) implements FaultSite {}

    /** An index into one dimension of a local or shared array. */
    record LocalIndex(String file, int line, String array, int length) implements FaultSite {}

    /** An index into a table, or into an inner dimension of a parameter. The length is reported with it. */
    record Index(String file, int line, String array) implements FaultSite {}

    /** An integer division by zero. */
    record Division(String file, int line) implements FaultSite {}

    /** A failed {@code assert}. */
    record Assertion(String file, int line, Template message) implements FaultSite {}

    /** Anything else. */
    record Other(String file, int line, String message) implements FaultSite {}
}
