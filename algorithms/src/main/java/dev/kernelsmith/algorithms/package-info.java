/**
 * Reductions, scans, compaction, histograms, sorting, matrix products and random numbers on {@code GpuBuffer}s of any
 * length. All are ordinary kernels, so they run on every device, and no workgroup ever waits for another.
 */
@NullMarked
package dev.kernelsmith.algorithms;

import org.jspecify.annotations.NullMarked;
