/** What a row of the table is, and what is known about it after a run. */
@NullMarked
package dev.kernelsmith.benchmarks.model;

import org.jspecify.annotations.NullMarked;
