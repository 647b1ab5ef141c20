package dev.kernelsmith.runtime.descriptor;

/**
 * An array that the kernel reads from a class, and that is copied at its first launch.
 *
 * @param owner the binary name of the declaring class
 * @param name the field's name
 * @param type the canonical name of the field's type
 * @param kind what the device gets of the field
 */
public record Table(String owner, String name, String type, Kind kind) {
    /** All but {@link #OF_ENUM} are of a {@code static final} array. */
    public enum Kind {
        WHOLE,
        /** The same, but no elements if it is null. The kernel only reads elements, so it then faults where Java would. */
        OPTIONAL,
        /** An instance field of an enum, with an element for each constant. */
        OF_ENUM,
        /** The rows, which may differ in length, one after another. */
        JOINED_ROWS,
        /** Where each of those rows starts, and where the last ends. */
        ROW_STARTS
    }
}
