/**
 * Reductions, scans, compaction, histograms, sorting, matrix products and random numbers on {@code GpuBuffer}s of any
 * length. All are ordinary kernels, so they run on every device that has their type of number.
 */
@NullMarked
package dev.kernelsmith.algorithms;

import org.jspecify.annotations.NullMarked;
