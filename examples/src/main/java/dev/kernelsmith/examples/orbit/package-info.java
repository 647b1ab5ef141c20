/** A simulation on records in resident buffers, of which only the frames come back. */
@NullMarked
package dev.kernelsmith.examples.orbit;

import org.jspecify.annotations.NullMarked;
