package dev.kernelsmith.runtime.driver;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One open device.
 *
 * <p>Calls come from any thread but never overlap, and take effect in their order; they need not have taken effect when
 * they return. Their arguments have been checked: buffers are this driver's and not released, ranges lie inside them
 * and are not empty, types match, and sizes and features are within {@link #info()}. A driver that cannot do what is
 * asked throws {@code GpuException}.
 */
public interface Driver {
    /** How many launches, of which no fence is yet known to have passed any, make the next call wait. */
    int MAX_UNFINISHED_LAUNCHES = 4096;

    DeviceInfo info();

    /** Whether its buffers are Java arrays. Such a driver sees every array whole, and is given no windows. */
    default boolean usesJavaHeap() {
        return false;
    }

    /** The driver whose limits and ways hold for a kernel's launches. They are given to this one all the same. */
    default Driver runnerOf(KernelDescriptor kernel) {
        return this;
    }

    /** Makes a buffer of zeros. The length may be 0. */
    DeviceBuffer allocate(Class<?> arrayType, int length);

    /** The same for a buffer that is written before it is read, and so may hold anything. */
    default DeviceBuffer allocateUncleared(Class<?> arrayType, int length) {
        return allocate(arrayType, length);
    }

    /** Makes a buffer that holds a copy of the array, which may be empty. */
    DeviceBuffer upload(Object array);

    /**
     * Makes a buffer that stands for the array in one launch and is then released. Writes must not reach the array.
     *
     * @param access what the launch does to it through all its parameters. An array that is not written may be used in
     *     place. {@code FILL} means that every element is overwritten, so none need be copied.
     */
    DeviceBuffer lend(Object array, Access access);

    /** The same for a launch of a kernel that has been prepared. The buffer is only launched with, downloaded and released. */
    default DeviceBuffer lendFor(KernelDescriptor kernel, Object array, Access access) {
        return lend(array, access);
    }

    /** Replaces the elements from {@code offset} on. The copy has been taken when this returns. */
    void write(DeviceBuffer buffer, int offset, HostSpan source);

    /** Starts to read elements as the earlier calls leave them. The caller makes a fence before any other command. */
    Download download(DeviceBuffer buffer, int offset, int length);

    /** Copies elements as {@link System#arraycopy} does, also within one buffer. */
    void copy(DeviceBuffer source, int sourceOffset, DeviceBuffer target, int targetOffset, int length);

    /** Sets elements to a boxed primitive of exactly their type. */
    void fill(DeviceBuffer buffer, int offset, int length, Object value);

    /** Gives a buffer up. Unfinished launches and downloads may still use it. */
    void release(DeviceBuffer buffer);

    /** Readies a kernel. Called before its first launch, and again only if it threw. */
    DeviceKernel prepare(KernelDescriptor kernel);

    /** Whether a kernel can be given a range in place, and then changes nothing outside it whatever its indices. */
    default boolean canBind(KernelDescriptor kernel, DeviceRange range, boolean written) {
        return false;
    }

    /** Whether one launch can have a range of a buffer that it only reads, and another that it writes. */
    default boolean bindsReadBesideWritten() {
        return false;
    }

    /** Whether {@link #join} takes a command. The driver has been given one like it before. */
    default boolean canJoin(DeviceCommand command) {
        return false;
    }

    /** Joins commands for which {@link #canJoin} holds, and runs none. No launch is among them twice. */
    default DeviceGraph join(List<DeviceCommand> commands) {
        throw new IllegalStateException(info().name() + " joins no commands");
    }

    /** Says which trace the following calls belong to, if any. */
    void trace(@Nullable Trace trace);

    /** Marks the end of the calls so far. */
    Fence fence();

    /**
     * Says that nobody can see a launch's results any more. A driver that can stop it does, and gives it a fault. This
     * may overlap any other call, and follow {@link #close}.
     */
    default void cancel(Launch launch) {}

    /** The same for all launches so far. Returns whether any is stopped. */
    default boolean cancelAll() {
        return false;
    }

    /** Frees the device and every buffer. No command follows. Only a forgotten device has unfinished work. */
    void close();
}
