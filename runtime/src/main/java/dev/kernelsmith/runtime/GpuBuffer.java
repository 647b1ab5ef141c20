package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.driver.HostSpan;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * An array that stays on the device between launches. It is freed by {@link #close()}, with its {@link Gpu}, or some
 * time after it becomes unreachable.
 *
 * <p>A fault <em>spoils</em> the buffers that its launch may write, and whatever later launches and copies make from
 * them. Reading a spoiled buffer throws a {@link KernelFaultException} until it is wholly rewritten.
 *
 * <p>Offsets and lengths count elements. A range outside the buffer is an {@link IndexOutOfBoundsException}.
 *
 * @param <A> the Java array type, such as {@code float[]}
 */
public final class GpuBuffer<A> implements AutoCloseable {
    private final Buffers buffers;
    private final Class<A> arrayType;
    private final Storage storage;

    GpuBuffer(Buffers buffers, Class<A> arrayType, Storage storage) {
        this.buffers = buffers;
        this.arrayType = arrayType;
        this.storage = storage;
    }

    /** {@return the number of elements} */
    public int length() {
        return storage.length();
    }

    /** {@return the elements in a new array} Waits for everything asked so far. */
    public A read() {
        return read(0, length());
    }

    /** {@return a range of the elements in a new array} Waits for everything asked so far. */
    public A read(int offset, int length) {
        checkRange(offset, length);
        A array = newArray(length);
        buffers.read(this, offset, HostSpan.of(array));
        return array;
    }

    /** Copies the elements into an array of the same length. Waits for everything asked so far. */
    public void read(A target) {
        buffers.read(this, 0, whole(target));
    }

    /** Copies a range of the elements into part of an array. Waits for everything asked so far. */
    public void read(int offset, A target, int targetOffset, int length) {
        checkRange(offset, length);
        buffers.read(this, offset, part(target, targetOffset, length));
    }

    /**
     * Fills what remains of an NIO buffer with the elements from {@code offset} on, and advances its position. Waits
     * for everything asked so far.
     *
     * @param target a buffer of the elements' type, or a {@code ByteBuffer}, which is written in its own byte order
     */
    public void read(int offset, Buffer target) {
        HostSpan span = HostSpan.of(storage.type(), Objects.requireNonNull(target, "target is null"));
        if (target.isReadOnly()) {
            throw new IllegalArgumentException("The NIO buffer to read into is read-only");
        }
        checkRange(offset, span.length());
        buffers.read(this, offset, span);
        target.position(target.limit());
    }

    /** {@return a future of the elements as the calls so far leave them} It fails if they are spoiled. */
    public CompletableFuture<A> readAsync() {
        return readAsync(0, length());
    }

    /** {@return a future of a range of the elements as the calls so far leave them} It fails if they are spoiled. */
    public CompletableFuture<A> readAsync(int offset, int length) {
        checkRange(offset, length);
        return buffers.readAsync(this, offset, newArray(length));
    }

    /** Replaces the elements with those of an array of the same length. The array is free again on return. */
    public void write(A source) {
        buffers.write(this, 0, whole(source));
    }

    /** Replaces a range of the elements with part of an array. The array is free again on return. */
    public void write(int offset, A source, int sourceOffset, int length) {
        checkRange(offset, length);
        buffers.write(this, offset, part(source, sourceOffset, length));
    }

    /**
     * Replaces the elements from {@code offset} on with what remains of an NIO buffer, and advances its position.
     *
     * @param source a buffer of the elements' type, or a {@code ByteBuffer}, which is read in its own byte order
     */
    public void write(int offset, Buffer source) {
        HostSpan span = HostSpan.of(storage.type(), Objects.requireNonNull(source, "source is null"));
        checkRange(offset, span.length());
        buffers.write(this, offset, span);
        source.position(source.limit());
    }

    /** Queues a copy of the elements to a buffer of the same length. */
    public void copyTo(GpuBuffer<A> target) {
        checkSameLength(Objects.requireNonNull(target, "target is null").length());
        copyTo(0, target, 0, length());
    }

    /** Queues a copy of a range, as {@link System#arraycopy} makes it: the target may be this buffer. */
    public void copyTo(int offset, GpuBuffer<A> target, int targetOffset, int length) {
        checkType(Objects.requireNonNull(target, "target is null").arrayType);
        checkRange(offset, length);
        target.checkRange(targetOffset, length);
        buffers.copy(this, offset, target, targetOffset, length);
    }

    /** Queues the setting of every element to a value, which must be of a type that Java would assign to one. */
    public void fill(Object value) {
        fill(0, length(), value);
    }

    /** Queues the setting of a range to a value, which must be of a type that Java would assign to an element. */
    public void fill(int offset, int length, Object value) {
        checkRange(offset, length);
        A one = newArray(1);
        try {
            Array.set(one, 0, Objects.requireNonNull(value, "value is null"));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Cannot fill " + this + " with the " + value.getClass().getSimpleName() + " " + value
                            + "; cast it to " + storage.type(),
                    e);
        }
        buffers.fill(this, offset, length, Array.get(one, 0));
    }

    /** Frees the buffer once the work that is queued no longer needs it. A second call does nothing. */
    @Override
    public void close() {
        buffers.close(this);
    }

    @Override
    public String toString() {
        return storage.toString();
    }

    Buffers owner() {
        return buffers;
    }

    Storage storage() {
        return storage;
    }

    private A newArray(int length) {
        return arrayType.cast(Array.newInstance(arrayType.getComponentType(), length));
    }

    private HostSpan whole(A array) {
        HostSpan span = span(array);
        checkSameLength(span.length());
        return span;
    }

    private HostSpan part(A array, int offset, int length) {
        HostSpan span = span(array);
        if (offset < 0 || offset > span.length() - length) {
            throw outside(offset, length, "an array of length " + span.length());
        }
        return span.slice(offset, length);
    }

    private HostSpan span(A array) {
        checkType(Objects.requireNonNull(array, "array is null").getClass());
        return HostSpan.of(array);
    }

    private void checkType(Class<?> other) {
        if (other != arrayType) {
            throw new IllegalArgumentException(this + " cannot exchange elements with a " + other.getTypeName());
        }
    }

    private void checkSameLength(int other) {
        if (other != length()) {
            throw new IllegalArgumentException(
                    "A length of " + other + " does not match " + this + "; give a range to use part of either");
        }
    }

    void checkRange(int offset, int length) {
        if (offset < 0 || length < 0 || offset > length() - length) {
            throw outside(offset, length, toString());
        }
    }

    private static IndexOutOfBoundsException outside(int offset, int length, String container) {
        return new IndexOutOfBoundsException(
                "The range of " + length + " elements at offset " + offset + " is outside " + container);
    }
}
