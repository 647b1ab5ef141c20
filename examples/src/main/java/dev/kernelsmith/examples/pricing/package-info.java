/** A Monte Carlo estimate from the library's random generator and sum. */
@NullMarked
package dev.kernelsmith.examples.pricing;

import org.jspecify.annotations.NullMarked;
