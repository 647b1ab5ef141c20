/** A kernel with a helper and a loop, timed beside the same method called as Java. */
@NullMarked
package dev.kernelsmith.examples.mandelbrot;

import org.jspecify.annotations.NullMarked;
