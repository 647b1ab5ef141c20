/** The part of WebGPU that the driver uses. Each native binding implements it. Not exported. */
@NullMarked
package dev.kernelsmith.runtime.webgpu.api;

import org.jspecify.annotations.NullMarked;
