/** Finds what is equal across a workgroup, and from that the kernels that would hang or race. */
@NullMarked
package dev.kernelsmith.processor.check;

import org.jspecify.annotations.NullMarked;
