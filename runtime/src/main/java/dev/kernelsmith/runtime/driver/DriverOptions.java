package dev.kernelsmith.runtime.driver;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The settings with which a driver opens. The last five matter only on a GPU.
 *
 * @param printBufferBytes the room for what one launch prints
 * @param hiddenFeatures features to do without, although the device has them
 * @param emulates whether a kernel may run without the features that it requires
 * @param timeSliceNanos the estimated time beyond which work goes into another submit
 * @param alwaysSlices whether that time also holds on a card that has no watchdog
 * @param assumedInvocations the size of grid for which variants are chosen, or 0 for each launch's own
 * @param tuningCache where the fastest variants are noted, if they are to be found by trial
 * @param workarounds those that are switched on or off, whatever the adapter
 */
public record DriverOptions(
        int printBufferBytes,
        Set<String> hiddenFeatures,
        boolean emulates,
        long timeSliceNanos,
        boolean alwaysSlices,
        long assumedInvocations,
        @Nullable Path tuningCache,
        Map<Workaround, Boolean> workarounds) {
    public DriverOptions {
        hiddenFeatures = Set.copyOf(hiddenFeatures);
        workarounds = Map.copyOf(workarounds);
    }

    /**
     * The same with more features hidden.
     *
     * @throws IllegalArgumentException if one of them is no feature
     */
    public DriverOptions without(String... features) {
        Set<String> hidden = new HashSet<>(hiddenFeatures);
        for (String feature : features) {
            if (!DeviceInfo.ALL_FEATURES.contains(Objects.requireNonNull(feature, "a feature is null"))) {
                throw new IllegalArgumentException("There is no feature '" + feature + "' to hide; the features are "
                        + new TreeSet<>(DeviceInfo.ALL_FEATURES));
            }
            hidden.add(feature);
        }
        return new DriverOptions(
                printBufferBytes,
                hidden,
                emulates,
                timeSliceNanos,
                alwaysSlices,
                assumedInvocations,
                tuningCache,
                workarounds);
    }

    public DriverOptions withoutEmulation() {
        return new DriverOptions(
                printBufferBytes,
                hiddenFeatures,
                false,
                timeSliceNanos,
                alwaysSlices,
                assumedInvocations,
                tuningCache,
                workarounds);
    }

    public DriverOptions with(Map<Workaround, Boolean> changes) {
        return new DriverOptions(
                printBufferBytes,
                hiddenFeatures,
                emulates,
                timeSliceNanos,
                alwaysSlices,
                assumedInvocations,
                tuningCache,
                changes);
    }
}
