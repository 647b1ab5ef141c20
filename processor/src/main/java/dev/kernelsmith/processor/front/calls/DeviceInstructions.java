package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The methods that are one instruction of the device. */
final class DeviceInstructions {
    private static final String FAST_MATH = "dev.kernelsmith.intrinsic.FastMath";
    private static final String HARDWARE = "dev.kernelsmith.processor.library.Hardware";

    private DeviceInstructions() {}

    /** {@return the result, or null if the method is not one of them} */
    static @Nullable Expr call(JavaMethod method, Expr[] arguments) {
        String owner = method.owner();
        if (owner.equals(FAST_MATH) || owner.equals(HARDWARE)) return named(method.name(), arguments);
        if (!owner.startsWith("java.lang.") || arguments.length == 0) return null;
        Expr first = arguments[0];
        return switch (owner.substring("java.lang.".length()) + "." + method.name()) {
            case "Float.floatToRawIntBits" -> Exprs.reinterpret(first, Type.INT);
            case "Float.intBitsToFloat" -> Exprs.reinterpret(first, Type.FLOAT);
            case "Double.doubleToRawLongBits" -> Exprs.reinterpret(first, Type.LONG);
            case "Double.longBitsToDouble" -> Exprs.reinterpret(first, Type.DOUBLE);
            case "Integer.numberOfLeadingZeros" -> Exprs.of(Op.LEADING_ZEROS, first);
            case "Integer.numberOfTrailingZeros" -> Exprs.of(Op.TRAILING_ZEROS, first);
            case "Integer.bitCount" -> Exprs.of(Op.BIT_COUNT, first);
            case "Integer.reverse" -> Exprs.of(Op.REVERSE_BITS, first);
            case "Boolean.logicalAnd" -> Exprs.of(Op.AND, arguments);
            case "Boolean.logicalOr" -> Exprs.of(Op.OR, arguments);
            case "Boolean.logicalXor" -> Exprs.of(Op.XOR, arguments);
            case "Byte.toUnsignedInt" -> Exprs.and(first, Constant.of(0xFF));
            case "Short.toUnsignedInt" -> Exprs.and(first, Constant.of(0xFFFF));
            case "Byte.toUnsignedLong" -> Exprs.convert(Exprs.and(first, Constant.of(0xFF)), Type.LONG);
            case "Short.toUnsignedLong" -> Exprs.convert(Exprs.and(first, Constant.of(0xFFFF)), Type.LONG);
            case "Byte.compare", "Short.compare", "Character.compare" -> Exprs.of(Op.SUBTRACT, arguments);
            case "Math.abs", "Math.min", "Math.max" ->
                first.type().isIntegral() ? named(method.name(), arguments) : null;
            default -> null;
        };
    }

    private static Expr named(String name, Expr[] arguments) {
        return switch (name) {
            case "mayMisroundDoubles" -> new Input.MisroundsDoubles();
            case "hasSpecifiedFloats" -> Input.LibraryChoice.SPECIFIED_FLOATS;
            case "emulatesDoubles" -> Input.LibraryChoice.EMULATED_DOUBLES;
            case "joinWords" -> Exprs.joinWords(arguments[0], arguments[1]);
            case "upperWord" -> Exprs.upperWord(arguments[0]);
            case "toInt" -> Exprs.convert(arguments[0], Type.INT);
            case "toLong" -> Exprs.convert(arguments[0], Type.LONG);
            default -> Exprs.of(Op.valueOf(constantName(name)), arguments);
        };
    }

    /** {@return {@code INVERSE_SQRT} for {@code inverseSqrt}} */
    static String constantName(String method) {
        return method.replaceAll("(?=\\p{Upper})", "_").toUpperCase(Locale.ROOT);
    }
}
