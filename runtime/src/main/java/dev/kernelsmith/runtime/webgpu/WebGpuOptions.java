package dev.kernelsmith.runtime.webgpu;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The settings that only WebGPU devices have.
 *
 * @param submitNanos the estimated time beyond which work goes into another submit
 * @param largeGrids whether every grid meets the preconditions on its size
 * @param tuningCache where the fastest variants are noted, if they are to be found by trial
 */
public record WebGpuOptions(
        long submitNanos, boolean largeGrids, @Nullable Path tuningCache) {}
