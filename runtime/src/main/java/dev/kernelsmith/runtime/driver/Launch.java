package dev.kernelsmith.runtime.driver;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a kernel over a grid that is not empty. Compared by identity. */
public final class Launch {
    /** The shape of a scalar. */
    @SuppressWarnings("MutablePublicArray") // It has no element to change.
    public static final int[] SCALAR = {};

    private final KernelDescriptor kernel;
    private final int x;
    private final int y;
    private final int z;
    private final Object[] arguments;
    private final int[][] shapes;
    private final @Nullable Counts counts;
    private final @Nullable Window window;
    private final boolean shifted;

    /** Where a grid's first extents are, in a buffer of ints. The others are 1. */
    public record Counts(DeviceBuffer buffer, int offset, int dimensions) {}

    /** Whole workgroups of a row, from the invocation {@code first} on. The buffers of own-index arrays start there too. */
    public record Window(int first, int invocations) {}

    /** Takes the grid's extents in invocations, and keeps the arrays of arguments and of their shapes. */
    public Launch(KernelDescriptor kernel, int x, int y, int z, Object[] arguments, int[][] shapes) {
        this(kernel, x, y, z, arguments, shapes, null, null, false);
    }

    /** The same for buffers that each hold one dimension of primitives. */
    public Launch(KernelDescriptor kernel, int x, int y, int z, Object[] arguments) {
        this(
                kernel,
                x,
                y,
                z,
                arguments,
                Arrays.stream(arguments)
                        .map(argument -> argument instanceof DeviceBuffer buffer ? new int[] {buffer.length()} : SCALAR)
                        .toArray(int[][]::new));
    }

    private Launch(
            KernelDescriptor kernel,
            int x,
            int y,
            int z,
            Object[] arguments,
            int[][] shapes,
            @Nullable Counts counts,
            @Nullable Window window,
            boolean shifted) {
        this.shifted = shifted;
        this.kernel = kernel;
        this.x = x;
        this.y = y;
        this.z = z;
        this.arguments = arguments;
        this.shapes = shapes;
        this.counts = counts;
        this.window = window;
    }

    /** A launch whose extents the device reads. */
    public static Launch indirect(KernelDescriptor kernel, Counts counts, Object[] arguments, int[][] shapes) {
        return new Launch(kernel, 0, 0, 0, arguments, shapes, counts, null, false);
    }

    /** An indirect launch whose extents have become known. */
    public Launch over(int[] extents) {
        return new Launch(kernel, extents[0], extents[1], extents[2], arguments, shapes, null, null, shifted);
    }

    /** A launch like this one, whose fault can be told from this one's. */
    public Launch again() {
        return new Launch(kernel, x, y, z, arguments, shapes, counts, window, shifted);
    }

    /** The same launch as one that {@link #isShifted}. */
    public Launch shifted() {
        return new Launch(kernel, x, y, z, arguments, shapes, counts, window, true);
    }

    /** Whether its {@link DeviceRange}s may start anywhere and overlap in part, whatever {@link Driver#canBind} says. */
    public boolean isShifted() {
        return shifted;
    }

    /** The same launch with other buffers in place of some. */
    public Launch replacing(Map<? extends DeviceBuffer, DeviceBuffer> buffers) {
        Object[] replaced = Arrays.stream(arguments)
                .map(argument -> argument instanceof DeviceBuffer && buffers.containsKey(argument)
                        ? buffers.get(argument)
                        : argument)
                .toArray();
        DeviceBuffer grid = counts == null ? null : buffers.get(counts.buffer());
        Counts moved = counts == null || grid == null ? counts : new Counts(grid, counts.offset(), counts.dimensions());
        return new Launch(kernel, x, y, z, replaced, shapes, moved, window, shifted);
    }

    /** Part of a launch over a row. */
    public static Launch windowed(KernelDescriptor kernel, int x, Window window, Object[] arguments, int[][] shapes) {
        return new Launch(kernel, x, 1, 1, arguments, shapes, null, window, false);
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
     * type, the user's record or enum, or a {@link DeviceBuffer} of flat values. An array passed twice is the same buffer twice.
     */
    public Object argument(int index) {
        return arguments[index];
    }

    /** The lengths that the kernel sees for the argument at this index, outermost first. Not to be changed. */
    public int[] shape(int index) {
        return shapes[index];
    }
}
