/** Plain kernels that the optimiser is not tuned on. Whoever works on it should neither read nor profile them. */
@NullMarked
package dev.kernelsmith.benchmarks.rows.heldout;

import org.jspecify.annotations.NullMarked;
