/**
 * The algorithms on lists of numbers. Each is one body with a thin kernel for each type of element. A body that only
 * moves or compares elements sees them as {@code Words}, and one that computes sees them as a {@code Value}. Arguments
 * have been checked by the public classes.
 */
@NullMarked
package dev.kernelsmith.algorithms.lists;

import org.jspecify.annotations.NullMarked;
