/** The build's tool for obtaining wgpu-native and a software Vulkan driver. No consumer depends on it. */
@NullMarked
package dev.kernelsmith.natives;

import org.jspecify.annotations.NullMarked;
