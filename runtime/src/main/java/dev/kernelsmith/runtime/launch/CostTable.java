package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.HashMap;
import java.util.Map;

/** The costs of one compiled variant, for each magnitude of launch. The driver guards it. */
public final class CostTable {
    /** The magnitude of every launch with an indirect grid, whose size the host never learns. */
    public static final int UNKNOWN_MAGNITUDE = 0;

    private final long timeSliceNanos;
    private final int minSliceWorkgroups;
    private final Map<Integer, SliceCost> costs = new HashMap<>();

    /**
     * @param timeSliceNanos the estimated time beyond which work goes into another submit
     * @param minSliceWorkgroups enough workgroups to fill the device, and so the least part of a launch that is split
     */
    public CostTable(long timeSliceNanos, int minSliceWorkgroups) {
        this.timeSliceNanos = timeSliceNanos;
        this.minSliceWorkgroups = minSliceWorkgroups;
    }

    /** A number that is the same for launches whose workgroups are likely to take the same time. */
    public static int magnitude(Launch launch, long workgroups) {
        // Few workgroups leave the device partly idle, so their time says little about that of many.
        return argumentBits(launch) * Long.SIZE + Long.numberOfLeadingZeros(workgroups) / 2;
    }

    public SliceCost at(int magnitude) {
        return costs.computeIfAbsent(magnitude, key -> new SliceCost(timeSliceNanos, minSliceWorkgroups));
    }

    /** About the logarithm of the product of the lengths and integers, on which the trips of loops tend to depend. */
    private static int argumentBits(Launch launch) {
        // The workgroups of a kernel that returns a value grow with its grid.
        int bits = launch.kernel().reduction() == null
                ? 0
                : Math.getExponent((double) launch.x() * launch.y() * launch.z());
        for (int i = 0; i < launch.kernel().arguments().size(); i++) {
            Object argument = launch.argument(i);
            long size = argument instanceof DeviceBuffer buffer
                    ? buffer.length()
                    : argument instanceof Integer || argument instanceof Long ? ((Number) argument).longValue() : 0;
            bits += Long.SIZE - Long.numberOfLeadingZeros(size < 0 ? ~size : size);
        }
        return bits;
    }
}
