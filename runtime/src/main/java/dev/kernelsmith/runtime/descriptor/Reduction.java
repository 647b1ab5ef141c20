package dev.kernelsmith.runtime.descriptor;

import dev.kernelsmith.annotation.Reduce;

/**
 * How the values that a kernel returns are combined. Its last parameter is then an array of one element for the result.
 *
 * @param op {@code NONE} if a method combines them
 * @param method that method's name, or nothing
 * @param type the type of a value
 */
public record Reduction(Reduce op, String method, Class<?> type) {}
