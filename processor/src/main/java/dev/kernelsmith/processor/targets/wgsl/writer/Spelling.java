package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Types, literals and the words that hold them. */
final class Spelling {
    /** Zero, which the shader compiler cannot know. */
    static final String HIDDEN_ZERO = "launch.zero";

    private static final List<Op> DISGUISED =
            List.of(Op.DIVIDE, Op.EQUAL, Op.NOT_EQUAL, Op.LESS, Op.LESS_OR_EQUAL, Op.GREATER, Op.GREATER_OR_EQUAL);

    private Spelling() {}

    static String type(Type type) {
        return switch (type) {
            case BOOLEAN -> "bool";
            case BYTE, SHORT, CHAR, INT -> "i32";
            case LONG -> "i64";
            case FLOAT -> "f32";
            case DOUBLE -> "f64";
        };
    }

    static String unsignedType(Type type) {
        return type.isWide() ? "u64" : "u32";
    }

    static String literal(Constant value) {
        long bits = value.bits();
        return switch (value.type()) {
            case BOOLEAN -> String.valueOf(value.isTrue());
            case BYTE, SHORT, CHAR, INT -> bits == Integer.MIN_VALUE ? "i32(-2147483648)" : bits + "i";
            case LONG -> bits == Long.MIN_VALUE ? "(-9223372036854775807li - 1li)" : bits + "li";
            case FLOAT, DOUBLE -> isOrdinary(value) ? decimal(value) : hidden(value);
        };
    }

    static String unsignedLiteral(Constant value) {
        return value.type().isWide()
                ? Long.toUnsignedString(value.bits()) + "lu"
                : Integer.toUnsignedString(value.intValue()) + "u";
    }

    static String hiddenZero(Type integer) {
        return type(integer) + "(" + HIDDEN_ZERO + ")";
    }

    /** NVIDIA's driver keeps only 32 bits of the product of two constant factors of a long. It may know the upper half. */
    static String longFactor(Constant value) {
        return combined(unsignedLiteral(value), "^", HIDDEN_ZERO, value.type());
    }

    /** {@return the constant in a form that nothing can fold} */
    static String hidden(Constant value) {
        return combined(unsignedLiteral(value), "+", HIDDEN_ZERO, value.type());
    }

    /** The zero is added, since two exclusive ors would cancel. */
    static String hidden(String value, Type type) {
        return combined(bits(value, type), "+", HIDDEN_ZERO, type);
    }

    /**
     * {@return an operand in a form that nothing can fold} It differs from every {@link #hidden} value, and from the same
     * operand of another operation, so that a driver cannot take {@code a < b || a >= b} to be true.
     */
    static String disguised(String value, Type type, Op use) {
        return combined(bits(value, type), "^", zeroFor(use), type);
    }

    static String disguised(Constant value, Op use) {
        return combined(unsignedLiteral(value), "^", zeroFor(use), value.type());
    }

    private static String zeroFor(Op use) {
        return "(" + HIDDEN_ZERO + " >> " + (DISGUISED.indexOf(use) + 1) + "u)";
    }

    private static String bits(String value, Type type) {
        return "bitcast<" + unsignedType(type) + ">(" + value + ")";
    }

    /** A double is changed in its upper word. If NVIDIA's driver knows that of infinity, it takes every double for finite. */
    private static String combined(String bits, String operator, String zero, Type type) {
        String whole = type == Type.DOUBLE ? "(u64(" + zero + ") << 32u)" : type.isWide() ? "u64(" + zero + ")" : zero;
        return "bitcast<" + type(type) + ">(" + bits + " " + operator + " " + whole + ")";
    }

    /** WGSL has no literal for an infinity or NaN, and may drop a zero's sign or a subnormal. */
    private static boolean isOrdinary(Constant value) {
        double size = Math.abs(value.realValue());
        return value.bits() == 0
                || (Double.isFinite(size) && size >= (value.type().isWide() ? Double.MIN_NORMAL : Float.MIN_NORMAL));
    }

    /** The shortest digits that give the same bits. The JDK's own choice depends on its version. */
    private static String decimal(Constant value) {
        BigDecimal exact = new BigDecimal(value.realValue());
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits));
            String text = Math.abs(rounded.scale()) < 8 ? rounded.toPlainString() : rounded.toString();
            boolean same = value.type().isWide()
                    ? Double.parseDouble(text) == value.realValue()
                    : Float.parseFloat(text) == value.realValue()
                            && (float) Double.parseDouble(text) == value.realValue()
                            // A browser refuses digits above the largest float, although they round to it.
                            && Math.abs(Double.parseDouble(text)) <= Float.MAX_VALUE;
            if (same)
                return (text.contains(".") || text.contains("E") ? text : text + ".0")
                        + (value.type().isWide() ? "lf" : "f");
        }
    }

    /** {@return the value as one or two {@code u32}, low first} */
    static List<String> words(String value, Type type) {
        if (type == Type.BOOLEAN) return List.of("u32(" + value + ")");
        String bits = bits(value, type);
        return type.isWide() ? List.of("u32(" + bits + ")", "u32(" + bits + " >> 32u)") : List.of(bits);
    }
}
