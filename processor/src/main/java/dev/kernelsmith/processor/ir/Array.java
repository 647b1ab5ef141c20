package dev.kernelsmith.processor.ir;

/** A flat run of elements. */
public final class Array {
    /** Where the elements live. */
    public enum Space {
        BUFFER,
        SHARED,
        LOCAL
    }

    private final String name;
    private final Type element;
    private final Space space;
    private final int fixedLength;

    private Array(String name, Type element, Space space, int fixedLength) {
        this.name = name;
        this.element = element;
        this.space = space;
        this.fixedLength = fixedLength;
    }

    public static Array buffer(String name, Type element) {
        return new Array(name, element, Space.BUFFER, 0);
    }

    public static Array shared(String name, Type element, int length) {
        return new Array(name, element, Space.SHARED, length);
    }

    public static Array local(String name, Type element, int length) {
        return new Array(name, element, Space.LOCAL, length);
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

    /** {@return the length of a shared or local array} */
    public int fixedLength() {
        return fixedLength;
    }

    /** {@return the size of a shared or local array, whose narrow elements take a word each} */
    public long fixedBytes() {
        return 4L * element.words() * fixedLength;
    }

    public Expr length() {
        return isBuffer() ? new Input.Length(this) : Constant.of(fixedLength);
    }

    @Override
    public String toString() {
        return name;
    }
}
