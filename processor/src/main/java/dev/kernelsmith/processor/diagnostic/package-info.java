/** The catalogue of build errors, and the places that they point at. */
@NullMarked
package dev.kernelsmith.processor.diagnostic;

import org.jspecify.annotations.NullMarked;
