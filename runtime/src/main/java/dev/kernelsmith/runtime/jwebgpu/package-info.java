/**
 * The binding through jWebGPU 0.1.14, an optional dependency. Not exported. Only {@link
 * dev.kernelsmith.runtime.jwebgpu.JWebGpuBinding} loads without it.
 */
@NullMarked
package dev.kernelsmith.runtime.jwebgpu;

import org.jspecify.annotations.NullMarked;
