package dev.kernelsmith.runtime.descriptor;

/**
 * A {@code static final} field that the kernel reads and that is no compile-time constant.
 *
 * @param owner the binary name of the declaring class, which the launcher may not be allowed to name
 * @param name the field's name
 * @param type the canonical name of a primitive, record or enum type
 */
public record StaticField(String owner, String name, String type) {}
