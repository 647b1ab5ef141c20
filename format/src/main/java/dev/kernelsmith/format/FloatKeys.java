package dev.kernelsmith.format;

/**
 * WGSL that compares floats as ints of the same order. FXC takes {@code !(a < b)} for {@code a >= b}, and Metal's fast math
 * assumes that no float is NaN, but neither can get a comparison of ints wrong. A NaN's key lies beyond all others, on the
 * side that makes its comparison false.
 */
public enum FloatKeys {
    /** For the operand that must be the smaller, or the first of two that must be equal. */
    NAN_HIGH("nan_high", "0x7FFFFFFFi"),
    /** For the other operand. */
    NAN_LOW("nan_low", "-0x7FFFFFFFi");

    private final String function;
    private final String ofNan;

    FloatKeys(String function, String ofNan) {
        this.function = function;
        this.ofNan = ofNan;
    }

    /** {@return the key of the first operand of one of {@code < <= == >= >}} */
    public static FloatKeys before(String operator) {
        return operator.startsWith(">") ? NAN_LOW : NAN_HIGH;
    }

    /** {@return the key of the second} */
    public static FloatKeys after(String operator) {
        return operator.startsWith(">") ? NAN_HIGH : NAN_LOW;
    }

    public String function() {
        return function;
    }

    /** The hidden zero keeps a compiler from seeing that the bits are those of a float. */
    public String definition() {
        return """
                fn %s(value: f32) -> i32 {
                    let bits = bitcast<i32>(bitcast<u32>(value) ^ launch.zero);
                    let size = bits & 0x7FFFFFFFi;
                    return select(select(size, -size, (bits < 0i)), %s, (size > 0x7F800000i));
                }""".formatted(function, ofNan);
    }
}
