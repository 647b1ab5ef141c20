package dev.kernelsmith.runtime.descriptor;

/** Something about a class that the WGSL relies on. A kernel whose assumption no longer holds must be recompiled. */
public sealed interface Assumption {
    /** {@return the binary name of the class} */
    String owner();

    /** The class's methods called {@code name}, which were translated from their bytecode, have this digest. */
    record Methods(String owner, String name, String digest) implements Assumption {}

    /** The class has these enum constants or record components, in this order. */
    record Layout(String owner, String members) implements Assumption {}
}
