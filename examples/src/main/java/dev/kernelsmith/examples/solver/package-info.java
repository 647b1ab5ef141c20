/** A sparse solver: a record of arrays, kernels that return a value, and a graph. */
@NullMarked
package dev.kernelsmith.examples.solver;

import org.jspecify.annotations.NullMarked;
