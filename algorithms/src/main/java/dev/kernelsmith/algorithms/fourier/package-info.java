/**
 * The kernels and the planning behind {@link dev.kernelsmith.algorithms.Fft}.
 *
 * <p>A transform along one axis is a few {@link dev.kernelsmith.algorithms.fourier.Pass}es over memory, in Stockham's
 * order, so that none is needed to sort the result. Within a pass a workgroup does short transforms in the same order,
 * through shared memory. The kernels only transform forwards: an inverse conjugates what it loads and what it stores.
 */
@NullMarked
package dev.kernelsmith.algorithms.fourier;

import org.jspecify.annotations.NullMarked;
