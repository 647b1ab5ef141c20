package dev.kernelsmith.runtime.driver;

import dev.kernelsmith.runtime.descriptor.Access;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.lang.reflect.Array;
import java.util.List;

/**
 * One open device.
 *
 * <p>Calls come from any thread but never overlap, and take effect in their order. Their arguments have been checked:
 * buffers are this driver's and not released, arrays have the buffer's type and length, and sizes and features are
 * within {@link #info()}. A driver that cannot do what is asked throws {@code GpuException}.
 */
public interface Driver {
    /** The most launches between two calls of {@link #finish()}. */
    int MAX_UNFINISHED_LAUNCHES = 4096;

    DeviceInfo info();

    /** Makes a buffer of zeros. The length may be 0. */
    DeviceBuffer allocate(Class<?> arrayType, int length);

    /** Makes a buffer that holds a copy of the array. */
    default DeviceBuffer upload(Object array) {
        DeviceBuffer buffer = allocate(array.getClass(), Array.getLength(array));
        write(buffer, array);
        return buffer;
    }

    /**
     * Makes a buffer that stands for the array in one launch and is then released. Writes must not reach the array.
     *
     * @param access what the launch does to it through all its parameters. An array that is not written may be used in
     *     place. {@code FILL} means that every element is overwritten, so none need be copied.
     */
    default DeviceBuffer lend(Object array, Access access) {
        return upload(array);
    }

    /** Replaces the buffer's elements. The copy has been taken when this returns. */
    void write(DeviceBuffer buffer, Object array);

    /** Says that {@link #read} follows the next {@link #finish()}, so that one wait can serve both. */
    default void prefetch(DeviceBuffer buffer) {}

    /** Copies the buffer's elements, as all earlier calls leave them, into the array. */
    void read(DeviceBuffer buffer, Object array);

    /** Gives a buffer up. Unfinished launches may still use it. */
    void release(DeviceBuffer buffer);

    /** Readies a kernel. Called before its first launch, and again only if it threw. */
    DeviceKernel prepare(KernelDescriptor kernel);

    /** Waits for all launches, and returns the faults since the last call: in launch order, at most one a launch. */
    List<Fault> finish();

    /** Frees the device and every buffer. Nothing is called afterwards. */
    void close();
}
