/** The kernels behind {@code Matrices}, and the choice among them. Not exported. */
@NullMarked
package dev.kernelsmith.algorithms.matrices;

import org.jspecify.annotations.NullMarked;
