/** A quick test of whether a device gives Java's answers. Start at {@link dev.kernelsmith.selftest.SelfTest}. */
@NullMarked
package dev.kernelsmith.selftest;

import org.jspecify.annotations.NullMarked;
