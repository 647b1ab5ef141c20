/** Plain kernels from physics, geometry and linear algebra. */
@NullMarked
package dev.kernelsmith.benchmarks.rows.plain.science;

import org.jspecify.annotations.NullMarked;
