/** Refuses a kernel whose WGSL was made from other classes than those that are loaded. */
@NullMarked
package dev.kernelsmith.runtime.staleness;

import org.jspecify.annotations.NullMarked;
