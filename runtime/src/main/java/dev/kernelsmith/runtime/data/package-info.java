/** Lays out records, enums and arrays of several dimensions as the flat primitives of a device. Not exported. */
@NullMarked
package dev.kernelsmith.runtime.data;

import org.jspecify.annotations.NullMarked;
