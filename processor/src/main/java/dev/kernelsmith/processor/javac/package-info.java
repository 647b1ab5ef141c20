/** Everything that knows javac: finding kernels, resolving names, reporting errors and creating files. */
@NullMarked
package dev.kernelsmith.processor.javac;

import org.jspecify.annotations.NullMarked;
