/** Runs kernels. Start at {@link dev.kernelsmith.runtime.Gpu}. */
@NullMarked
package dev.kernelsmith.runtime;

import org.jspecify.annotations.NullMarked;
