/**
 * What a generated launcher tells the runtime about a kernel. Programs have no need to use this package directly.
 *
 * <p>Jars of compiled kernels call these types, so they only ever grow. {@code docs/kernel-format.md} defines the WGSL
 * that goes with each format version.
 */
@NullMarked
package dev.kernelsmith.runtime.descriptor;

import org.jspecify.annotations.NullMarked;
