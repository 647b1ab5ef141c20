/** What it costs to compute with longs and doubles on a device that lacks them. */
@NullMarked
package dev.kernelsmith.benchmarks.rows.emulation;

import org.jspecify.annotations.NullMarked;
