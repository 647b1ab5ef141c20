package dev.kernelsmith.runtime.data;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.driver.ElementType;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** An array type with a length for each dimension, and so the flat primitives that hold such an array on a device. */
public final class ArrayShape {
    /** So that a value which marks an element as unwritten has 64 bits. */
    public static final int MIN_RECORD_WORDS = 2;

    private final Class<?> arrayType;
    private final Class<?> leafType;
    private final int[] lengths;
    private final ElementType flatType;
    private final int leafStride;
    private final int stride;

    private ArrayShape(Class<?> arrayType, int[] lengths) {
        this.arrayType = arrayType;
        this.lengths = lengths;
        leafType = leafOf(arrayType);
        flatType = leafType.isPrimitive() ? ElementType.ofArray(leafType.arrayType()) : ElementType.INT;
        leafStride = leafType.isPrimitive()
                ? 1
                : Math.max(
                        leafType.isEnum() ? 1 : MIN_RECORD_WORDS,
                        ValueLayout.of(leafType).words());
        double inner = leafStride;
        for (int i = 1; i < lengths.length; i++) {
            lengths[i] = lengths[i - 1] == 0 ? 0 : lengths[i];
            inner *= lengths[i];
        }
        if (inner * lengths[0] > Integer.MAX_VALUE) {
            throw new GpuException(String.format(
                    Locale.ROOT,
                    "A %s needs %.0f bytes, but a buffer holds at most %d values of type %s",
                    this,
                    inner * lengths[0] * flatType.bytes(),
                    Integer.MAX_VALUE,
                    flatType));
        }
        stride = (int) inner;
    }

    /** @throws IllegalArgumentException if a device cannot hold the type, or the lengths do not fit it */
    public static ArrayShape of(Class<?> arrayType, int... lengths) {
        int rank = rank(arrayType);
        if (rank == 0) {
            throw new IllegalArgumentException(
                    "A buffer needs an array type, such as float[].class, not " + arrayType.getTypeName());
        }
        if (lengths.length != rank) {
            throw new IllegalArgumentException(
                    "A " + arrayType.getTypeName() + " needs " + (rank == 1 ? "one length" : rank + " lengths")
                            + ", but the shape is " + Arrays.toString(lengths));
        }
        for (int length : lengths) {
            if (length < 0) {
                throw new IllegalArgumentException("A buffer's length cannot be negative: " + length);
            }
        }
        return new ArrayShape(arrayType, lengths.clone());
    }

    public static int rank(Class<?> type) {
        return type.isArray() ? 1 + rank(type.getComponentType()) : 0;
    }

    public Class<?> arrayType() {
        return arrayType;
    }

    /** The type that remains when every dimension is indexed. */
    public Class<?> leafType() {
        return leafType;
    }

    public ElementType flatType() {
        return flatType;
    }

    /** Whether a Java array of this shape is laid out as on a device. */
    public boolean isFlat() {
        return arrayType == flatType.arrayType();
    }

    /** The outermost length. */
    public int length() {
        return lengths[0];
    }

    public int[] lengths() {
        return lengths.clone();
    }

    /** The shape of this many of its outermost elements. */
    public ArrayShape withLength(int length) {
        int[] shorter = lengths();
        shorter[0] = length;
        return new ArrayShape(arrayType, shorter);
    }

    /** The flat values of this many outermost elements, which is also where the element with this index starts. */
    public int flat(int elements) {
        return elements * stride;
    }

    public int flatLength() {
        return flat(length());
    }

    public long bytes() {
        return (long) flatLength() * flatType.bytes();
    }

    /** Whether their outermost elements are alike. An empty array has none that could differ. */
    public boolean hasElementsLike(ArrayShape other) {
        return length() == 0
                || other.length() == 0
                || Arrays.equals(lengths, 1, lengths.length, other.lengths, 1, other.lengths.length);
    }

    /** A Java array of this many outermost elements, with all its rows. */
    public Object newArray(int length) {
        if (lengths.length == 1) {
            return Array.newInstance(leafType, length);
        }
        int[] dimensions = lengths();
        dimensions[0] = length;
        return Array.newInstance(leafType, dimensions);
    }

    /** As Java would create it, such as {@code float[3][4]}. */
    @Override
    public String toString() {
        return leafType.getSimpleName()
                + Arrays.stream(lengths).mapToObj(length -> "[" + length + "]").collect(Collectors.joining());
    }

    int leafStride() {
        return leafStride;
    }

    /** The type without its array dimensions. */
    public static Class<?> leafOf(Class<?> type) {
        return type.isArray() ? leafOf(type.getComponentType()) : type;
    }
}
