/** Plain kernels from images and signals. */
@NullMarked
package dev.kernelsmith.benchmarks.rows.plain.signals;

import org.jspecify.annotations.NullMarked;
