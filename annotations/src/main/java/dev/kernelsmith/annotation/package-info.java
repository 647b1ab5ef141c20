/** Annotations that mark a static method as a kernel and tell each invocation where it is in the grid. */
@NullMarked
package dev.kernelsmith.annotation;

import org.jspecify.annotations.NullMarked;
