package dev.kernelsmith.runtime.descriptor;

/**
 * An array that the kernel reads from a class, and that is copied at its first launch.
 *
 * @param owner the binary name of the declaring class
 * @param name the field's name
 * @param type the canonical name of the field's type
 * @param ofEnum whether the field is an instance field of an enum, so that the table has an element for each constant.
 *     If not, it is a {@code static final} array.
 */
public record Table(String owner, String name, String type, boolean ofEnum) {}
