/** Plain kernels from graphs, text and hashing. */
@NullMarked
package dev.kernelsmith.benchmarks.rows.plain.discrete;

import org.jspecify.annotations.NullMarked;
