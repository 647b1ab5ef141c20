/** What a generated launcher has told the runtime about a kernel. {@code docs/kernel-format.md} defines its meaning. */
@NullMarked
package dev.kernelsmith.runtime.descriptor;

import org.jspecify.annotations.NullMarked;
