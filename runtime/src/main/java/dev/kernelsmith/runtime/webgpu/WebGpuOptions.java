package dev.kernelsmith.runtime.webgpu;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The settings that only WebGPU devices have.
 *
 * @param timeSliceNanos the estimated time beyond which work goes into another submit
 * @param assumedInvocations the size of grid for which variants are chosen, or 0 for each launch's own
 * @param tuningCache where the fastest variants are noted, if they are to be found by trial
 */
public record WebGpuOptions(
        long timeSliceNanos,
        long assumedInvocations,
        @Nullable Path tuningCache) {}
