package dev.kernelsmith.runtime.driver;

import org.jspecify.annotations.Nullable;

/**
 * What went wrong in a launch.
 *
 * @param message the whole text for the user, from {@link FaultMessages}
 * @param cause what the kernel threw, on a device that runs it as Java
 */
public record Fault(Launch launch, String message, @Nullable Throwable cause) {}
