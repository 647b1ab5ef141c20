package dev.kernelsmith.processor.ir;

import java.util.Locale;

/** Java's primitive types. The three narrow ones describe storage only: they are computed with as {@link #INT}. */
public enum Type {
    BOOLEAN(1),
    BYTE(1),
    SHORT(2),
    CHAR(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8);

    private final int bytes;

    Type(int bytes) {
        this.bytes = bytes;
    }

    /** {@return the size of an element in a buffer} */
    public int bytes() {
        return bytes;
    }

    /** {@return the 32-bit words that a value takes anywhere but in a buffer} */
    public int words() {
        return isWide() ? 2 : 1;
    }

    public Type computational() {
        return this == BYTE || this == SHORT || this == CHAR ? INT : this;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public boolean isIntegral() {
        return this != BOOLEAN && !isFloating();
    }

    public boolean isWide() {
        return bytes == 8;
    }

    /** {@return the integer type that holds this type's bits} */
    public Type bitsType() {
        return isWide() ? LONG : INT;
    }

    /** {@return whether Java converts this type to {@code target} without a cast} */
    public boolean widensTo(Type target) {
        if (this == target) return true;
        return this != BOOLEAN && target != CHAR && compareTo(target) < 0;
    }

    public Class<?> javaClass() {
        return switch (this) {
            case BOOLEAN -> boolean.class;
            case BYTE -> byte.class;
            case SHORT -> short.class;
            case CHAR -> char.class;
            case INT -> int.class;
            case LONG -> long.class;
            case FLOAT -> float.class;
            case DOUBLE -> double.class;
        };
    }

    /** {@return the Java keyword} */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
