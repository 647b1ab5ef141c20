/** The {@code ./demo} command. Each example has a package of its own below this one. */
@NullMarked
package dev.kernelsmith.examples;

import org.jspecify.annotations.NullMarked;
