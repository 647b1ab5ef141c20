/** How a grid is cut into workgroups, and what ids an invocation sees. */
@NullMarked
package dev.kernelsmith.examples.workgroups;

import org.jspecify.annotations.NullMarked;
