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
import java.util.List;
import java.util.Objects;

/** A run of elements in a Java array, an NIO buffer, or the rows of an array of arrays. */
public final class HostSpan {
    private final ElementType type;
    private final Object storage;
    private final int offset;
    private final int length;

    private record Rows(List<Object> arrays, int rowLength) {}

    private HostSpan(ElementType type, Object storage, int offset, int length) {
        this.type = type;
        this.storage = storage;
        this.offset = offset;
        this.length = length;
    }

    /** A whole array of primitives. */
    public static HostSpan of(Object array) {
        return new HostSpan(ElementType.ofArray(array.getClass()), array, 0, Array.getLength(array));
    }

    /** Arrays of this type and one length, one after another. */
    public static HostSpan ofRows(ElementType type, List<Object> rows, int rowLength) {
        return new HostSpan(type, new Rows(rows, rowLength), 0, rows.size() * rowLength);
    }

    /** What remains in a buffer of this type, or in a {@link ByteBuffer}, which is read in its own byte order. */
    public static HostSpan of(ElementType type, Buffer buffer) {
        Buffer elements;
        if (buffer instanceof ByteBuffer bytes) {
            if (bytes.remaining() % type.bytes() != 0) {
                throw new IllegalArgumentException("The " + bytes.remaining()
                        + " bytes that remain in the ByteBuffer are not a whole number of " + type + " elements");
            }
            elements = type.view(bytes);
        } else if (type.isElementOf(buffer)) {
            elements = buffer.slice();
        } else {
            throw new IllegalArgumentException("Elements of type " + type + " need an NIO buffer of that type or a"
                    + " ByteBuffer, not a " + buffer.getClass().getSimpleName());
        }
        return new HostSpan(type, elements, 0, elements.remaining());
    }

    public ElementType type() {
        return type;
    }

    public int length() {
        return length;
    }

    public long bytes() {
        return (long) length * type.bytes();
    }

    /** A part of this span. */
    public HostSpan slice(int from, int count) {
        Objects.checkFromIndexSize(from, count, length);
        return new HostSpan(type, storage, offset + from, count);
    }

    /** Copies the elements to a span of the same type and length. */
    public void copyTo(HostSpan target) {
        if (storage instanceof Rows || target.storage instanceof Rows) {
            for (int done = 0; done < length; ) {
                int count = Math.min(contiguous(done), target.contiguous(done));
                within(done, count).copyTo(target.within(done, count));
                done += count;
            }
            return;
        }
        if (!(storage instanceof Buffer) && !(target.storage instanceof Buffer)) {
            System.arraycopy(storage, offset, target.storage, target.offset, length);
            return;
        }
        switch (type) {
            case BOOLEAN -> copyBooleans(target);
            case BYTE -> ((ByteBuffer) target.asBuffer()).put((ByteBuffer) asBuffer());
            case SHORT -> ((ShortBuffer) target.asBuffer()).put((ShortBuffer) asBuffer());
            case CHAR -> ((CharBuffer) target.asBuffer()).put((CharBuffer) asBuffer());
            case INT -> ((IntBuffer) target.asBuffer()).put((IntBuffer) asBuffer());
            case FLOAT -> ((FloatBuffer) target.asBuffer()).put((FloatBuffer) asBuffer());
            case LONG -> ((LongBuffer) target.asBuffer()).put((LongBuffer) asBuffer());
            case DOUBLE -> ((DoubleBuffer) target.asBuffer()).put((DoubleBuffer) asBuffer());
        }
    }

    /** The type and length, such as {@code float[256]}. */
    @Override
    public String toString() {
        return type + "[" + length + "]";
    }

    /** How many elements from this index on lie in one piece. */
    private int contiguous(int from) {
        int left = length - from;
        return storage instanceof Rows rows
                ? Math.min(left, rows.rowLength() - (offset + from) % rows.rowLength())
                : left;
    }

    /** A slice that lies in one piece. */
    private HostSpan within(int from, int count) {
        int at = offset + from;
        return storage instanceof Rows rows
                ? new HostSpan(type, rows.arrays().get(at / rows.rowLength()), at % rows.rowLength(), count)
                : slice(from, count);
    }

    /** Any byte but 0 is true, and true is stored as 1, which is all that a kernel may find. */
    private void copyBooleans(HostSpan target) {
        for (int i = 0; i < length; i++) {
            boolean value = storage instanceof boolean[] array
                    ? array[offset + i]
                    : ((ByteBuffer) storage).get(offset + i) != 0;
            if (target.storage instanceof boolean[] array) {
                array[target.offset + i] = value;
            } else {
                ((ByteBuffer) target.storage).put(target.offset + i, (byte) (value ? 1 : 0));
            }
        }
    }

    private Buffer asBuffer() {
        if (storage instanceof Buffer buffer) {
            return buffer.slice(offset, length);
        }
        return switch (type) {
            case BOOLEAN, BYTE -> ByteBuffer.wrap((byte[]) storage, offset, length);
            case SHORT -> ShortBuffer.wrap((short[]) storage, offset, length);
            case CHAR -> CharBuffer.wrap((char[]) storage, offset, length);
            case INT -> IntBuffer.wrap((int[]) storage, offset, length);
            case FLOAT -> FloatBuffer.wrap((float[]) storage, offset, length);
            case LONG -> LongBuffer.wrap((long[]) storage, offset, length);
            case DOUBLE -> DoubleBuffer.wrap((double[]) storage, offset, length);
        };
    }
}
