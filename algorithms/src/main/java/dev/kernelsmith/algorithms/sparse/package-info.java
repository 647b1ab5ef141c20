/** The kernels behind {@link dev.kernelsmith.algorithms.SparseMatrices}. */
@NullMarked
package dev.kernelsmith.algorithms.sparse;

import org.jspecify.annotations.NullMarked;
