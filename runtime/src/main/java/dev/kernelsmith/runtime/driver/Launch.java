package dev.kernelsmith.runtime.driver;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;

/** One run of a kernel over a grid that is not empty. Compared by identity. */
public final class Launch {
    private final KernelDescriptor kernel;
    private final int x;
    private final int y;
    private final int z;
    private final Object[] arguments;

    /** Takes the grid's extents in invocations, and keeps the array of arguments. */
    public Launch(KernelDescriptor kernel, int x, int y, int z, Object[] arguments) {
        this.kernel = kernel;
        this.x = x;
        this.y = y;
        this.z = z;
        this.arguments = arguments;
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

    /**
     * The value for this index of {@link KernelDescriptor#arguments()}: a boxed primitive of exactly the parameter's
     * type, or a {@link DeviceBuffer}. An array passed twice is the same buffer twice.
     */
    public Object argument(int index) {
        return arguments[index];
    }
}
