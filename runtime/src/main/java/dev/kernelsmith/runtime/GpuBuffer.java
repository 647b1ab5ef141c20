package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.data.ArrayRecord;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.data.Destination;
import dev.kernelsmith.runtime.data.HostArray;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.session.BufferHandle;
import dev.kernelsmith.runtime.session.Buffers;
import dev.kernelsmith.runtime.session.RecordHandle;
import dev.kernelsmith.runtime.session.RecordTransfers;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An array, or a record of arrays, that stays on the device between launches. It is freed by {@link #close()}, with its {@link Gpu}, or some
 * time after it and its {@linkplain #slice slices} become unreachable.
 *
 * <p>A fault <em>spoils</em> the buffers that its launch may write, and whatever later launches and copies make from
 * them. Reading a spoiled buffer throws a {@link KernelFaultException} until it is wholly rewritten.
 *
 * <p>Offsets and lengths count the elements of the outermost dimension, which may be whole rows. A range outside the
 * buffer is an {@link IndexOutOfBoundsException}. An array or buffer of another length or shape, or a buffer of another
 * {@code Gpu}, is an {@link IllegalArgumentException}. Using a closed buffer is an {@link IllegalStateException}.
 *
 * <p>A buffer of a record has no elements of its own. It is read, written and copied as a whole, and its scalars never
 * change. The methods with lengths, ranges, NIO buffers or a value to fill with throw {@link UnsupportedOperationException},
 * so call those on a {@linkplain #component component}.
 *
 * <p>Threads may share a buffer. Its calls take their places in the order of its {@code Gpu}.
 *
 * @param <A> the Java array type, such as {@code float[]}, or the record
 */
public final class GpuBuffer<A> implements AutoCloseable {
    private final Class<A> type;

    // Exactly one of these is there.
    private final @Nullable BufferHandle handle;
    private final @Nullable RecordHandle record;

    GpuBuffer(Class<A> type, BufferHandle handle) {
        this.type = type;
        this.handle = handle;
        record = null;
    }

    GpuBuffer(Class<A> type, RecordHandle record) {
        this.type = type;
        this.record = record;
        handle = null;
    }

    /** {@return the type of what it holds, such as {@code float[].class}} */
    public Class<A> type() {
        return type;
    }

    /** {@return the number of elements in the outermost dimension} */
    public int length() {
        return arrayShape().length();
    }

    /** {@return the length of each dimension, outermost first} Those after an empty one are 0. */
    public int[] shape() {
        return arrayShape().lengths();
    }

    /**
     * {@return a buffer that shares a range of this one's elements} It can be used wherever a buffer can. A kernel sees
     * its length, and changes nothing outside it.
     *
     * <p>A slice owns no memory and need not be closed. Closing it closes its own slices and leaves this buffer open. A
     * fault spoils only the slice's range, but with that every buffer that {@linkplain #overlaps overlaps} it.
     *
     * <p>One launch may get several slices of a buffer. Where they overlap, they behave as ranges of one Java array
     * would.
     *
     * <p>A GPU uses a slice in place if both its ends lie at multiples of 256 bytes, and often at less. Otherwise it may be
     * copied on the device around each launch, as {@link Profiler#bytesCopiedForSlices()} shows.
     */
    public GpuBuffer<A> slice(int offset, int length) {
        checkRange(offset, length);
        return new GpuBuffer<>(type, buffers().slice(handle(), offset, length));
    }

    /**
     * {@return a buffer that shares one component of this buffer's record} Like a slice, it need not be closed, and is
     * closed with this buffer.
     *
     * @param name that of an array or a record of arrays. Dots lead into nested records, as in {@code "matrix.value"}.
     * @param type the component's type, such as {@code double[].class}
     * @throws IllegalArgumentException if the record has no such component
     * @throws UnsupportedOperationException if this buffer holds an array
     */
    public <C> GpuBuffer<C> component(String name, Class<C> type) {
        ArrayRecord.Component component = find(name, type);
        if (type.isArray()) {
            return new GpuBuffer<>(type, record().array(component));
        }
        if (ArrayRecord.isOne(type)) {
            return new GpuBuffer<>(type, record().record(component));
        }
        throw new IllegalArgumentException("Component " + name + " of " + this + " has no buffer; use scalar");
    }

    /**
     * {@return a component of this buffer's record that is a primitive, an enum or a record without arrays} It does not wait.
     *
     * @param name as for {@link #component}
     * @param type the component's type, such as {@code int.class}
     * @throws IllegalArgumentException if the record has no such component
     * @throws UnsupportedOperationException if this buffer holds an array
     */
    @SuppressWarnings("unchecked") // The class of a primitive cannot cast its box.
    public <C> C scalar(String name, Class<C> type) {
        ArrayRecord.Component component = find(name, type);
        if (type.isArray() || ArrayRecord.isOne(type)) {
            throw new IllegalArgumentException("Component " + name + " of " + this + " is no scalar; use component");
        }
        return (C) record().leaves().get(component.firstLeaf());
    }

    /** {@return whether the two share an element}, as a buffer does with itself and with its slices unless they are empty */
    public boolean overlaps(GpuBuffer<?> other) {
        Objects.requireNonNull(other, "other is null");
        for (BufferHandle own : handles()) {
            for (BufferHandle others : other.handles()) {
                if (own.state().overlaps(others.state())) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * {@return the elements in a new array, or a record of new arrays} Waits for everything asked so far. A record is made
     * by its constructor, and components that are the same buffer get the same array.
     */
    public A read() {
        return record == null ? read(0, length()) : type.cast(new RecordTransfers(record).read());
    }

    /** {@return a range of the elements in a new array} Waits for everything asked so far. */
    public A read(int offset, int length) {
        checkRange(offset, length);
        A array = newArray(length);
        buffers().read(handle(), arrayShape().flat(offset), result(array));
        return array;
    }

    /**
     * Copies the elements into an array of the same length, or into a record with the same lengths and scalars. Waits for
     * everything asked so far.
     */
    public void read(A target) {
        if (record != null) {
            new RecordTransfers(record).read(checkedRecord(target));
            return;
        }
        checkSameLength(lengthOf(target));
        read(0, target, 0, length());
    }

    /** Copies a range of the elements into part of an array. Waits for everything asked so far. */
    public void read(int offset, A target, int targetOffset, int length) {
        checkRange(offset, length);
        HostArray part = part(target, targetOffset, length);
        HostArray.checkRowsAreUnshared(List.of(part), written -> true);
        buffers().read(handle(), arrayShape().flat(offset), part.destination());
    }

    /**
     * Fills what remains of an NIO buffer with the elements from {@code offset} on, and advances its position. Waits
     * for everything asked so far.
     *
     * @param target a buffer of the elements' type, or a {@code ByteBuffer}, which is written in its own byte order
     */
    public void read(int offset, Buffer target) {
        HostSpan span = span(offset, Objects.requireNonNull(target, "target is null"));
        if (target.isReadOnly()) {
            throw new IllegalArgumentException("The NIO buffer to read into is read-only");
        }
        buffers().read(handle(), arrayShape().flat(offset), Destination.of(span));
        target.position(target.limit());
    }

    /** {@return a future of the elements as the calls so far leave them} It fails if they are spoiled. */
    public CompletableFuture<A> readAsync() {
        return record == null ? readAsync(0, length()) : new RecordTransfers(record).readAsync(type);
    }

    /** {@return a future of a range of the elements as the calls so far leave them} It fails if they are spoiled. */
    public CompletableFuture<A> readAsync(int offset, int length) {
        checkRange(offset, length);
        A array = newArray(length);
        return buffers().readAsync(handle(), arrayShape().flat(offset), array, result(array));
    }

    /**
     * Replaces the elements with those of an array of the same length, or of a record with the same lengths and scalars.
     * The source is free again on return.
     */
    public void write(A source) {
        if (record != null) {
            new RecordTransfers(record).write(checkedRecord(source));
            return;
        }
        checkSameLength(lengthOf(source));
        write(0, source, 0, length());
    }

    /** Replaces a range of the elements with part of an array. The array is free again on return. */
    public void write(int offset, A source, int sourceOffset, int length) {
        checkRange(offset, length);
        buffers()
                .write(
                        handle(),
                        arrayShape().flat(offset),
                        part(source, sourceOffset, length).values());
    }

    /**
     * Replaces the elements from {@code offset} on with what remains of an NIO buffer, and advances its position.
     *
     * @param source a buffer of the elements' type, or a {@code ByteBuffer}, which is read in its own byte order
     */
    public void write(int offset, Buffer source) {
        HostSpan span = span(offset, Objects.requireNonNull(source, "source is null"));
        buffers().write(handle(), arrayShape().flat(offset), span);
        source.position(source.limit());
    }

    /** Queues a copy of the elements to a buffer of the same length, or of a record with the same lengths and scalars. */
    public void copyTo(GpuBuffer<A> target) {
        checkType(Objects.requireNonNull(target, "target is null").type);
        if (record != null) {
            new RecordTransfers(record).copyTo(target.record());
            return;
        }
        checkSameLength(target.length());
        copyTo(0, target, 0, length());
    }

    /** Queues a copy of a range, as {@link System#arraycopy} makes it: the target may be this buffer. */
    public void copyTo(int offset, GpuBuffer<A> target, int targetOffset, int length) {
        checkType(Objects.requireNonNull(target, "target is null").type);
        checkRange(offset, length);
        target.checkRange(targetOffset, length);
        checkRows(target.arrayShape());
        buffers()
                .copy(
                        handle(),
                        arrayShape().flat(offset),
                        target.handle(),
                        arrayShape().flat(targetOffset),
                        arrayShape().flat(length));
    }

    /** Queues the setting of every innermost element to a value, of a type that Java would assign to one. */
    public void fill(Object value) {
        fill(0, length(), value);
    }

    /** Queues the setting of a range to a value, which must be of a type that Java would assign to an element. */
    public void fill(int offset, int length, Object value) {
        checkRange(offset, length);
        Class<?> element = arrayShape().leafType();
        Object one = Array.newInstance(element, 1);
        try {
            Array.set(one, 0, Objects.requireNonNull(value, "value is null"));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Cannot fill " + this + " with the " + value.getClass().getSimpleName() + " " + value
                            + (element.isPrimitive() ? "; cast it to " + element : ""),
                    e);
        }
        if (element.isPrimitive()) {
            buffers().fill(handle(), arrayShape().flat(offset), arrayShape().flat(length), Array.get(one, 0));
            return;
        }
        HostSpan pattern = HostArray.of(one, () -> "The value").values();
        HostSpan words = HostSpan.of(new int[arrayShape().flat(length)]);
        for (int at = 0; at < words.length(); at += pattern.length()) {
            pattern.copyTo(words.slice(at, pattern.length()));
        }
        buffers().fillWithWords(handle(), arrayShape().flat(offset), words);
    }

    /**
     * Closes the buffer, its slices and its components. Unless it only shares the elements of others, its memory is freed once
     * the work that is queued no longer needs it. A second call does nothing.
     */
    @Override
    public void close() {
        handles().forEach(each -> each.owner().close(each));
    }

    @Override
    public String toString() {
        return anyHandle().toString();
    }

    /** What stands for this buffer below the public API. */
    Object anyHandle() {
        return handle != null ? handle : record();
    }

    BufferHandle handle() {
        if (handle == null) {
            throw new UnsupportedOperationException("A " + this
                    + " holds a record, and has no elements of its own. Call this on one of its components.");
        }
        return handle;
    }

    private RecordHandle record() {
        if (record == null) {
            throw new UnsupportedOperationException("A " + handle + " holds an array, and has no components");
        }
        return record;
    }

    private List<BufferHandle> handles() {
        return handle != null ? List.of(handle) : record().buffers();
    }

    private Buffers buffers() {
        return handle().owner();
    }

    private ArrayShape arrayShape() {
        return handle().shape();
    }

    private ArrayRecord.Component find(String name, Class<?> wanted) {
        Objects.requireNonNull(wanted, "type is null");
        ArrayRecord.Component component = record().layout().component(Objects.requireNonNull(name, "name is null"));
        if (component.type() != wanted) {
            throw new IllegalArgumentException("Component " + name + " of " + type.getSimpleName() + " has the type "
                    + component.type().getTypeName() + ", not " + wanted.getTypeName());
        }
        return component;
    }

    private Object checkedRecord(A other) {
        checkType(Objects.requireNonNull(other, "record is null").getClass());
        return other;
    }

    private A newArray(int length) {
        return type.cast(arrayShape().newArray(length));
    }

    private Destination result(A array) {
        return HostArray.of(array, () -> "The result of reading this " + this).destination();
    }

    private HostArray part(A array, int offset, int length) {
        int available = lengthOf(array);
        if (offset < 0 || offset > available - length) {
            throw outside(offset, length, "an array of length " + available);
        }
        HostArray part = HostArray.of(array, offset, length, () -> "The array");
        checkRows(part.shape());
        return part;
    }

    private int lengthOf(A array) {
        checkType(Objects.requireNonNull(array, "array is null").getClass());
        return Array.getLength(array);
    }

    /** What remains of an NIO buffer, as the elements from this offset on. */
    private HostSpan span(int offset, Buffer values) {
        if (!arrayShape().leafType().isPrimitive()) {
            throw new IllegalArgumentException("Only primitives go through NIO buffers, and this is a " + this);
        }
        HostSpan span = HostSpan.of(arrayShape().flatType(), values);
        int rowLength = Math.max(1, arrayShape().flat(1));
        if (span.length() % rowLength != 0 || (span.length() > 0 && arrayShape().flat(1) == 0)) {
            throw new IllegalArgumentException(
                    "The " + span.length() + " values in the NIO buffer are not whole rows of this " + this);
        }
        checkRange(offset, span.length() / rowLength);
        return span;
    }

    private void checkRows(ArrayShape other) {
        if (!arrayShape().hasElementsLike(other)) {
            throw new IllegalArgumentException("The rows of a " + other + " do not match those of this " + this);
        }
    }

    private void checkType(Class<?> other) {
        if (other != type) {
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
