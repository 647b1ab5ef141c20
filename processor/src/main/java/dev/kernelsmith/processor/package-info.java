/** The annotation processor. {@link dev.kernelsmith.processor.KernelProcessor} has the overview. */
@NullMarked
package dev.kernelsmith.processor;

import org.jspecify.annotations.NullMarked;
