/** Turns a checked kernel into its variants: guarded, optimised, and in terms that WGSL has. */
@NullMarked
package dev.kernelsmith.processor.lower;

import org.jspecify.annotations.NullMarked;
