/**
 * The JVM device, which runs a kernel from its own bytecode. Not exported.
 *
 * <p>At a kernel's first launch, the methods that it reaches are read ({@code ClassFiles}, {@code Code}), analysed in
 * each calling context ({@code Analysis}, which yields a {@code Plan} for each) and copied with additions ({@code
 * Rewriter}): checked array accesses, the overshoot guard, and a way to stop at a barrier and go on later. The copies
 * keep their class names, lines and local names, so a debugger takes them for the originals. {@code RowRunner} and
 * {@code WorkgroupRunner} then call them.
 */
@NullMarked
package dev.kernelsmith.runtime.jvm;

import org.jspecify.annotations.NullMarked;
