package dev.kernelsmith.runtime.driver;

import java.lang.reflect.Array;
import java.util.List;

/** A driver whose buffers are Java arrays, and whose launches have ended when they return. */
public interface HostDriver extends Driver {
    /** The array that holds the buffer's elements. */
    Object elements(DeviceBuffer buffer);

    /** Returns the faults since the last call: in launch order, at most one a launch. */
    List<Fault> takeFaults();

    @Override
    default DeviceBuffer upload(Object array) {
        HostSpan source = HostSpan.of(array);
        DeviceBuffer buffer = allocate(array.getClass(), source.length());
        write(buffer, 0, source);
        return buffer;
    }

    @Override
    default void write(DeviceBuffer buffer, int offset, HostSpan source) {
        source.copyTo(HostSpan.of(elements(buffer)).slice(offset, source.length()));
    }

    @Override
    default Download download(DeviceBuffer buffer, int offset, int length) {
        HostSpan source = HostSpan.of(elements(buffer)).slice(offset, length);
        return new Download() {
            @Override
            public void copyTo(HostSpan target) {
                source.copyTo(target);
            }

            @Override
            public void discard() {}
        };
    }

    @Override
    default void copy(DeviceBuffer source, int sourceOffset, DeviceBuffer target, int targetOffset, int length) {
        System.arraycopy(elements(source), sourceOffset, elements(target), targetOffset, length);
    }

    @Override
    default void fill(DeviceBuffer buffer, int offset, int length, Object value) {
        Object elements = elements(buffer);
        Array.set(elements, offset, value);
        for (int done = 1; done < length; ) {
            int count = Math.min(done, length - done);
            System.arraycopy(elements, offset, elements, offset + done, count);
            done += count;
        }
    }

    @Override
    default Fence fence() {
        List<Fault> faults = List.copyOf(takeFaults());
        return new Fence() {
            @Override
            public boolean await(long nanos) {
                return true;
            }

            @Override
            public List<Fault> faults() {
                return faults;
            }
        };
    }
}
