package dev.kernelsmith.runtime.driver;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** The primitive types, as elements of a buffer. */
public enum ElementType {
    BOOLEAN(boolean[].class, 1),
    BYTE(byte[].class, 1),
    SHORT(short[].class, 2),
    CHAR(char[].class, 2),
    INT(int[].class, 4),
    FLOAT(float[].class, 4),
    LONG(long[].class, 8),
    DOUBLE(double[].class, 8);

    private static final ElementType[] ALL = values();

    private final Class<?> arrayType;
    private final int bytes;

    ElementType(Class<?> arrayType, int bytes) {
        this.arrayType = arrayType;
        this.bytes = bytes;
    }

    /** The boxed value that a new array holds. */
    public Object zero() {
        return Array.get(Array.newInstance(arrayType.getComponentType(), 1), 0);
    }

    /** The type of this array type's elements. */
    public static ElementType ofArray(Class<?> arrayType) {
        for (ElementType type : ALL) {
            if (type.arrayType == arrayType) {
                return type;
            }
        }
        throw new IllegalArgumentException(arrayType.getTypeName() + " is no flat array of primitives");
    }

    public Class<?> arrayType() {
        return arrayType;
    }

    /** The size of one element in an array. */
    public int bytes() {
        return bytes;
    }

    /** The remaining bytes as elements, in the buffer's byte order. Booleans stay bytes. */
    Buffer view(ByteBuffer buffer) {
        return switch (this) {
            case BOOLEAN, BYTE -> buffer.slice();
            case SHORT -> buffer.asShortBuffer();
            case CHAR -> buffer.asCharBuffer();
            case INT -> buffer.asIntBuffer();
            case FLOAT -> buffer.asFloatBuffer();
            case LONG -> buffer.asLongBuffer();
            case DOUBLE -> buffer.asDoubleBuffer();
        };
    }

    /** Whether the buffer's own elements are of this type. */
    boolean isElementOf(Buffer buffer) {
        return switch (this) {
            case BOOLEAN, BYTE -> buffer instanceof ByteBuffer;
            case SHORT -> buffer instanceof ShortBuffer;
            case CHAR -> buffer instanceof CharBuffer;
            case INT -> buffer instanceof IntBuffer;
            case FLOAT -> buffer instanceof FloatBuffer;
            case LONG -> buffer instanceof LongBuffer;
            case DOUBLE -> buffer instanceof DoubleBuffer;
        };
    }

    /** The name in Java, such as {@code float}. */
    @Override
    public String toString() {
        return arrayType.getComponentType().getName();
    }
}
