package dev.kernelsmith.processor.ir;

/** Something about a class that a kernel's code relies on, and that the runtime checks. Classes go by binary names. */
public sealed interface Assumption {
    String owner();

    /** The code of all methods of one name in a compiled class. */
    record Methods(String owner, String name, String digest) implements Assumption {}

    /** The constants of an enum, or the components of a record, in order. */
    record Layout(String owner, String members) implements Assumption {}
}
