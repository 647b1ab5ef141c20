/** Whole programs that are built from the algorithms library and kernels of their own. */
@NullMarked
package dev.kernelsmith.benchmarks.rows.programs;

import org.jspecify.annotations.NullMarked;
