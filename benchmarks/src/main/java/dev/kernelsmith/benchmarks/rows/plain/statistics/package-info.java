/** Plain kernels from statistics and finance. */
@NullMarked
package dev.kernelsmith.benchmarks.rows.plain.statistics;

import org.jspecify.annotations.NullMarked;
