package dev.kernelsmith.processor.ir;

/** The operations. Those on integers have Java's meaning; those on floats are the hardware's. */
public enum Op {
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** An integer division by zero gives some value. */
    DIVIDE,
    /** On integers only. */
    REMAINDER,
    NEGATE,
    /** Like {@link #OR} and {@link #XOR}, also on booleans, and without a short circuit. */
    AND,
    OR,
    XOR,
    /** Logical on a boolean, bitwise on an integer. */
    NOT,
    /** The count of a shift is an int, of which only the low bits matter. */
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SHIFT_RIGHT_UNSIGNED,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    UNSIGNED_LESS,
    DIVIDE_UNSIGNED,
    REMAINDER_UNSIGNED,
    /** The upper half of the whole product of two integers. */
    MULTIPLY_HIGH,
    MULTIPLY_HIGH_UNSIGNED,
    /** A condition, the value if it holds, and the value if not. */
    SELECT,
    /** Between numeric types. A float outside the integer type's range gives some value. */
    CONVERT,
    /** The same bits as another type. */
    REINTERPRET,
    /** The operand, hidden from the shader compiler's algebra. */
    OPAQUE,
    ABS,
    MIN,
    MAX,
    LEADING_ZEROS,
    TRAILING_ZEROS,
    BIT_COUNT,
    REVERSE_BITS,
    FLOOR,
    CEIL,
    RINT,

    SQRT,
    INVERSE_SQRT,
    FMA,
    SIN,
    COS,
    TAN,
    TANH,
    EXP,
    EXP2,
    LOG,
    LOG2,
    POW,
    /** An index as a vector and a place in it. An array has only such indices, or none. */
    LANE,
    /** The index of a load from a packed array, as the first of some neighbours and a constant distance from that. */
    RUN,
    /** Whether a check has failed in this invocation. As that changes, it appears only after optimisation. */
    FAULTED;

    public boolean isComparison() {
        return compareTo(EQUAL) >= 0 && compareTo(UNSIGNED_LESS) <= 0;
    }

    public boolean isShift() {
        return this == SHIFT_LEFT || this == SHIFT_RIGHT || this == SHIFT_RIGHT_UNSIGNED;
    }

    public boolean isDivision() {
        return this == DIVIDE || this == REMAINDER || this == DIVIDE_UNSIGNED || this == REMAINDER_UNSIGNED;
    }
}
