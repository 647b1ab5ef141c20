package dev.kernelsmith.runtime.descriptor;

/** A place in the Java source where the kernel can fault. */
public sealed interface FaultSite {
    /** {@return the source file's name, without folders} */
    String file();

    /** {@return the line in that file} */
    int line();

    /** An index into the array parameter of the kernel that is called {@code array}. */
    record ParameterIndex(String file, int line, String array) implements FaultSite {}

    /** An index into a local array. */
    record LocalIndex(String file, int line, String array, int length) implements FaultSite {}

    /** An integer division or remainder. */
    record Division(String file, int line) implements FaultSite {}
}
