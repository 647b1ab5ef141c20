/** An iteration that mixes its own kernels with the library's, on a user's data. */
@NullMarked
package dev.kernelsmith.examples.kmeans;

import org.jspecify.annotations.NullMarked;
