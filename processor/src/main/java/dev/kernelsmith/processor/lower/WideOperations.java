package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.RoutineSource;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Puts calls of the library in place of the operations on longs and doubles. The values keep their types, so arrays,
 * launch words and reports stay as they are. What remains {@linkplain #needsOnlyWords only moves words}.
 */
public final class WideOperations {
    /** The routines that correct a device's rounding, and the operations that need no correcting. */
    private static final Map<String, String> ALREADY_EXACT =
            Map.of("ExactDouble.divide", "SoftDouble.divide", "ExactDouble.sqrt", "SoftDouble.sqrt");

    private final RoutineSource library;

    private WideOperations(RoutineSource library) {
        this.library = library;
    }

    public static List<Stmt> emulate(List<Stmt> code, RoutineSource library) {
        WideOperations pass = new WideOperations(library);
        return Code.rewrite(code, statement -> List.of(Code.mapOperands(statement, pass::rewrite)));
    }

    /** {@return whether the operation itself can be done on a device that holds each long and double as two ints} */
    public static boolean needsOnlyWords(Expr.Apply apply) {
        return switch (apply.op()) {
            case SELECT, REINTERPRET, AND, OR, XOR, NOT, JOIN_WORDS, UPPER_WORD -> true;
            case MULTIPLY_HIGH, MULTIPLY_HIGH_UNSIGNED -> false;
            default ->
                isLowerWord(apply)
                        || !(apply.type().isWide()
                                || (!apply.operands().isEmpty()
                                        && apply.operand(0).type().isWide()));
        };
    }

    /** {@return whether the routine stands for one operation, or is a part of one that does} */
    public static boolean isOperation(Routine routine) {
        return routine.name().startsWith("Soft");
    }

    private static boolean isLowerWord(Expr expr) {
        return expr.is(Op.CONVERT) && expr.type() == Type.INT && expr.operand(0).type() == Type.LONG;
    }

    private Expr rewrite(Expr expr) {
        if (expr.operands().isEmpty()) return expr;
        if (isLowerWord(expr) && shiftsOneWordRight(expr.operand(0)))
            return Exprs.upperWord(rewrite(expr.operand(0).operand(0)));
        List<Expr> operands = expr.operands().stream().map(this::rewrite).toList();
        String exact = expr instanceof Expr.Call call
                ? ALREADY_EXACT.get(call.routine().name())
                : null;
        if (exact != null) return call(exact, expr.type(), operands.toArray(Expr[]::new));
        return expr instanceof Expr.Apply apply && !needsOnlyWords(apply)
                ? replace(apply, operands)
                : expr.with(operands);
    }

    private static boolean shiftsOneWordRight(Expr expr) {
        return (expr.is(Op.SHIFT_RIGHT) || expr.is(Op.SHIFT_RIGHT_UNSIGNED))
                && expr.operand(1).equals(Constant.of(Integer.SIZE));
    }

    private Expr replace(Expr.Apply apply, List<Expr> operands) {
        Type type = apply.type();
        Expr a = operands.get(0);
        Expr b = operands.get(operands.size() - 1);
        boolean isReal = a.type().isFloating();
        String owner = isReal ? "SoftDouble." : "SoftLong.";
        return switch (apply.op()) {
            // No driver knows that these ints are a double, so there is nothing to hide.
            case OPAQUE -> a;
            case ADD -> call(owner + "add", type, a, b);
            case SUBTRACT -> call(owner + "subtract", type, a, b);
            case MULTIPLY -> call(owner + "multiply", type, a, b);
            case NEGATE -> call(owner + "negate", type, a);
            case ABS -> call(owner + "abs", type, a);
            case MIN -> call(owner + "min", type, a, b);
            case MAX -> call(owner + "max", type, a, b);
            case DIVIDE -> isReal ? call("SoftDouble.divide", type, a, b) : division("divide", a, b);
            case REMAINDER -> division("remainder", a, b);
            case DIVIDE_UNSIGNED ->
                bitsOf(b) > 0
                        ? shift(Op.SHIFT_RIGHT_UNSIGNED, a, Constant.of(bitsOf(b)))
                        : call("SoftDivision.divideUnsigned", type, a, b);
            case REMAINDER_UNSIGNED ->
                bitsOf(b) > 0
                        ? Exprs.and(a, Constant.integer(type, (1L << bitsOf(b)) - 1))
                        : call("SoftDivision.remainderUnsigned", type, a, b);
            case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED -> shift(apply.op(), a, b);
            case EQUAL -> call(owner + "equal", type, a, b);
            case NOT_EQUAL -> Exprs.not(call(owner + "equal", type, a, b));
            case LESS -> call(owner + "less", type, a, b);
            case GREATER -> call(owner + "less", type, b, a);
            case LESS_OR_EQUAL -> lessOrEqual(a, b);
            case GREATER_OR_EQUAL -> lessOrEqual(b, a);
            case UNSIGNED_LESS -> call("SoftLong.unsignedLess", type, a, b);
            case CONVERT -> conversion(a, type);
            case FLOOR -> call("SoftCasts.floor", type, a);
            case CEIL -> call("SoftCasts.ceil", type, a);
            case RINT -> call("SoftCasts.rint", type, a);
            case SQRT -> call("SoftDouble.sqrt", type, a);
            case FMA -> call("SoftFma.fma", type, a, operands.get(1), b);
            default -> throw new IllegalStateException(apply.op() + " on " + a.type() + " has no emulation");
        };
    }

    private Expr lessOrEqual(Expr a, Expr b) {
        return a.type().isFloating()
                ? call("SoftDouble.lessOrEqual", Type.BOOLEAN, a, b)
                : Exprs.not(call("SoftLong.less", Type.BOOLEAN, b, a));
    }

    private Expr division(String name, Expr a, Expr b) {
        return bitsOf(b) > 0
                ? call("SoftDivision." + name + "ByPowerOfTwo", Type.LONG, a, Constant.of(bitsOf(b)))
                : call("SoftDivision." + name, Type.LONG, a, b);
    }

    /** {@return the exponent of a constant that is a positive power of two, and otherwise 0} */
    private static int bitsOf(Expr divisor) {
        return divisor instanceof Constant known && known.bits() > 0 && Long.bitCount(known.bits()) == 1
                ? Long.numberOfTrailingZeros(known.bits())
                : 0;
    }

    private Expr shift(Op op, Expr value, Expr count) {
        if (count instanceof Constant known && (known.intValue() & Integer.SIZE) != 0 && op != Op.SHIFT_RIGHT) {
            Constant rest = Constant.of(known.intValue() & (Integer.SIZE - 1));
            return op == Op.SHIFT_LEFT
                    ? Exprs.joinWords(Constant.ZERO, Exprs.of(op, Exprs.convert(value, Type.INT), rest))
                    : Exprs.joinWords(Exprs.of(op, Exprs.upperWord(value), rest), Constant.ZERO);
        }
        String name = op == Op.SHIFT_LEFT ? "shiftLeft" : op == Op.SHIFT_RIGHT ? "shiftRight" : "shiftRightUnsigned";
        return call("SoftLong." + name, Type.LONG, value, count);
    }

    private Expr conversion(Expr value, Type type) {
        if (value.type() == Type.INT && type == Type.LONG) return call("SoftLong.fromInt", type, value);
        String target = type.name().charAt(0) + type.toString().substring(1);
        return call("SoftCasts." + value.type() + "To" + target, type, value);
    }

    /** The routines take and give floats and doubles as their bits. */
    private Expr call(String method, Type result, Expr... operands) {
        List<Expr> bits = new ArrayList<>();
        for (Expr operand : operands)
            bits.add(
                    operand.type().isFloating() ? viewed(operand, operand.type().bitsType()) : operand);
        Routine routine = library.routine("emulation." + method);
        return viewed(new Expr.Call(routine, List.copyOf(bits)), result);
    }

    private static Expr viewed(Expr value, Type type) {
        boolean isView = value.is(Op.REINTERPRET) && value.type().isWide();
        return Exprs.reinterpret(isView ? value.operand(0) : value, type);
    }
}
