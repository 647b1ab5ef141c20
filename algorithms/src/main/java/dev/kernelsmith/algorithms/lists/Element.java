package dev.kernelsmith.algorithms.lists;

import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Optional;

/** The types of number that a list can hold, by which the host chooses among an algorithm's kernels. */
public enum Element {
    INT(int[].class),
    LONG(long[].class),
    FLOAT(float[].class),
    DOUBLE(double[].class);

    private final Class<?> arrayType;

    Element(Class<?> arrayType) {
        this.arrayType = arrayType;
    }

    /** {@return what a buffer holds, if that is a list of numbers} */
    public static Optional<Element> find(GpuBuffer<?> buffer) {
        for (Element element : values()) {
            if (element.arrayType == buffer.type()) return Optional.of(element);
        }
        return Optional.empty();
    }

    static Element of(GpuBuffer<?> buffer) {
        return find(buffer).orElseThrow();
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public int bits() {
        return isWide() ? Long.SIZE : Integer.SIZE;
    }

    boolean isWide() {
        return this == LONG || this == DOUBLE;
    }

    static GpuBuffer<int[]> ints(GpuBuffer<?> buffer) {
        return cast(buffer, int[].class);
    }

    static GpuBuffer<long[]> longs(GpuBuffer<?> buffer) {
        return cast(buffer, long[].class);
    }

    static GpuBuffer<float[]> floats(GpuBuffer<?> buffer) {
        return cast(buffer, float[].class);
    }

    static GpuBuffer<double[]> doubles(GpuBuffer<?> buffer) {
        return cast(buffer, double[].class);
    }

    @SuppressWarnings("unchecked") // The buffer knows its type.
    static <A> GpuBuffer<A> cast(GpuBuffer<?> buffer, Class<A> type) {
        if (buffer.type() != type) throw new IllegalArgumentException(buffer + " is no " + type.getSimpleName());
        return (GpuBuffer<A>) buffer;
    }
}
