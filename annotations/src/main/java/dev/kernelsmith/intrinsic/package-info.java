/** Methods that compile to GPU instructions inside a kernel, and run as plain Java anywhere else. */
@NullMarked
package dev.kernelsmith.intrinsic;

import org.jspecify.annotations.NullMarked;
