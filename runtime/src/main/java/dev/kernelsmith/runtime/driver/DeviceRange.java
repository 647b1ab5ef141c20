package dev.kernelsmith.runtime.driver;

/** Part of a driver's buffer that a launch uses in place. It is not empty, and is only ever a launch's argument. */
public final class DeviceRange implements DeviceBuffer {
    private final DeviceBuffer whole;
    private final int start;
    private final int length;

    public DeviceRange(DeviceBuffer whole, int start, int length) {
        this.whole = whole;
        this.start = start;
        this.length = length;
    }

    @Override
    public DeviceBuffer whole() {
        return whole;
    }

    @Override
    public int start() {
        return start;
    }

    @Override
    public int length() {
        return length;
    }
}
