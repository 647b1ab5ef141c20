/**
 * Writes WGSL text, and is the only code that does. It avoids each form that naga 27 or a driver gets wrong: {@code &&}
 * and {@code ||}, compound assignment, {@code var} without a value, signed {@code %}, {@code !=} on floats, unmasked
 * shifts, pointers as arguments, and constant expressions that can fail.
 */
@NullMarked
package dev.kernelsmith.processor.wgsl;

import org.jspecify.annotations.NullMarked;
