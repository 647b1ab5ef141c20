/** The arguments of each example. The examples themselves know nothing of the command line. */
@NullMarked
package dev.kernelsmith.examples.cli;

import org.jspecify.annotations.NullMarked;
