/**
 * The operations on longs and doubles for a device that has neither. The stage {@code emulate} puts a call of one of these
 * methods in place of each such operation, also inside this package. So a method may use only those operations that do not
 * lead back to it. A value is a pair of words, which can be joined, taken apart, selected and combined bit by bit at no cost.
 *
 * <p>There are no loops, and few branches, since a driver inlines every call.
 */
@NullMarked
package dev.kernelsmith.processor.library.emulation;

import org.jspecify.annotations.NullMarked;
