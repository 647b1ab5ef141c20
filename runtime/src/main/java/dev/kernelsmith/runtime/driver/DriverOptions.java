package dev.kernelsmith.runtime.driver;

import java.util.Set;

/**
 * The settings with which a driver opens.
 *
 * @param printBufferBytes the room for what one launch prints
 * @param hiddenFeatures features to do without, although the device has them
 */
public record DriverOptions(int printBufferBytes, Set<String> hiddenFeatures) {
    public DriverOptions {
        hiddenFeatures = Set.copyOf(hiddenFeatures);
    }
}
