package dev.kernelsmith.processor.ir;

import java.util.List;
import java.util.stream.IntStream;

/** A flat run of elements. */
public final class Array {
    /** Where the elements live. */
    public enum Space {
        BUFFER,
        SHARED,
        LOCAL
    }

    /** Who fills a buffer. */
    private enum Role {
        GIVEN,
        TABLE,
        SCRATCH
    }

    private final String name;
    private final Type element;
    private final Space space;
    private final int fixedLength;
    private final Role role;

    private Array(String name, Type element, Space space, int fixedLength, Role role) {
        this.role = role;
        this.name = name;
        this.element = element;
        this.space = space;
        this.fixedLength = fixedLength;
    }

    public static Array buffer(String name, Type element) {
        return new Array(name, element, Space.BUFFER, 0, Role.GIVEN);
    }

    /** {@return a buffer that holds a copy of a field, and is never written} */
    public static Array table(String name, Type element) {
        return new Array(name, element, Space.BUFFER, 0, Role.TABLE);
    }

    /** {@return a buffer of the runtime's, through which the workgroups of a launch pass values to each other} */
    public static Array scratch(String name, Type element) {
        return new Array(name, element, Space.BUFFER, 0, Role.SCRATCH);
    }

    public static Array shared(String name, Type element, int length) {
        return new Array(name, element, Space.SHARED, length, Role.GIVEN);
    }

    public static Array local(String name, Type element, int length) {
        return new Array(name, element, Space.LOCAL, length, Role.GIVEN);
    }

    public String name() {
        return name;
    }

    public Type element() {
        return element;
    }

    public Space space() {
        return space;
    }

    public boolean isBuffer() {
        return space == Space.BUFFER;
    }

    /** {@return whether several of its elements share a word} */
    public boolean isPacked() {
        return isBuffer() && element.bytes() < Integer.BYTES;
    }

    /** {@return the elements in one of its vectors}, which has at most 16 bytes */
    public int lanes() {
        return element.isWide() ? 2 : 4;
    }

    /** {@return the length of a shared or local array} */
    public int fixedLength() {
        return fixedLength;
    }

    /** {@return the size of a shared or local array, whose narrow elements take a word each} */
    public long fixedBytes() {
        return 4L * element.words() * fixedLength;
    }

    /** {@return that size in whole vectors of 16 bytes} */
    public long alignedBytes() {
        return (fixedBytes() + 15) / 16 * 16;
    }

    public boolean isTable() {
        return role == Role.TABLE;
    }

    public boolean isScratch() {
        return role == Role.SCRATCH;
    }

    /** {@return whether it is a buffer that the caller supplies}, and so may be the same as another */
    public boolean isArgument() {
        return isBuffer() && role == Role.GIVEN;
    }

    /** {@return the fixed length, or that of a buffer's outermost dimension} */
    public Expr length() {
        return isBuffer() ? new Input.Length(this, 0) : Constant.of(fixedLength);
    }

    /** {@return the shape of a buffer} */
    public List<Input.Length> lengths(int dimensions) {
        return IntStream.range(0, dimensions)
                .mapToObj(dimension -> new Input.Length(this, dimension))
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
