/** The benchmark command: it has JMH time each row on each peer, and reports the ratios. */
@NullMarked
package dev.kernelsmith.benchmarks;

import org.jspecify.annotations.NullMarked;
