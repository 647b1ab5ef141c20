/** A branch that idles half of a GPU, how the checked device shows it, and its cure. */
@NullMarked
package dev.kernelsmith.examples.divergence;

import org.jspecify.annotations.NullMarked;
