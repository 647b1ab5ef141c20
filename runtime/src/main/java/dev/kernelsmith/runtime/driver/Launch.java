package dev.kernelsmith.runtime.driver;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a kernel over a grid that is not empty. Compared by identity. */
public final class Launch {
    private final KernelDescriptor kernel;
    private final int x;
    private final int y;
    private final int z;
    private final Object[] arguments;
    private final @Nullable Counts counts;
    private final @Nullable Window window;

    /** Where a grid's first extents are, in a buffer of ints. The others are 1. */
    public record Counts(DeviceBuffer buffer, int offset, int dimensions) {}

    /**
     * Whole workgroups of a row, from the invocation {@code first} on. The buffers of own-index arrays start there too.
     *
     * @param lengths for each argument that is an array, the length of all of it
     */
    public record Window(int first, int invocations, List<Integer> lengths) {}

    /** Takes the grid's extents in invocations, and keeps the array of arguments. */
    public Launch(KernelDescriptor kernel, int x, int y, int z, Object[] arguments) {
        this(kernel, x, y, z, arguments, null, null);
    }

    private Launch(
            KernelDescriptor kernel,
            int x,
            int y,
            int z,
            Object[] arguments,
            @Nullable Counts counts,
            @Nullable Window window) {
        this.kernel = kernel;
        this.x = x;
        this.y = y;
        this.z = z;
        this.arguments = arguments;
        this.counts = counts;
        this.window = window;
    }

    /** A launch whose extents the device reads. A {@link HostDriver} is never given one. */
    public static Launch indirect(KernelDescriptor kernel, Counts counts, Object[] arguments) {
        return new Launch(kernel, 0, 0, 0, arguments, counts, null);
    }

    /** Part of a launch over a row. A {@link HostDriver} is never given one. */
    public static Launch windowed(KernelDescriptor kernel, int x, Window window, Object[] arguments) {
        return new Launch(kernel, x, 1, 1, arguments, null, window);
    }

    public KernelDescriptor kernel() {
        return kernel;
    }

    public int x() {
        return x;
    }

    public int y() {
        return y;
    }

    public int z() {
        return z;
    }

    public @Nullable Counts counts() {
        return counts;
    }

    public @Nullable Window window() {
        return window;
    }

    /**
     * The value for this index of {@link KernelDescriptor#arguments()}: a boxed primitive of exactly the parameter's
     * type, or a {@link DeviceBuffer}. An array passed twice is the same buffer twice.
     */
    public Object argument(int index) {
        return arguments[index];
    }

    /** The length that the kernel sees for the array at this index. */
    public int length(int index) {
        return window == null
                ? ((DeviceBuffer) arguments[index]).length()
                : window.lengths().get(index);
    }
}
