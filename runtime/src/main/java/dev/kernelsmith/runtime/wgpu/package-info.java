/** The binding of wgpu-native 27.0.4.0, through JNA's direct mapping. Not exported. */
@NullMarked
package dev.kernelsmith.runtime.wgpu;

import org.jspecify.annotations.NullMarked;
