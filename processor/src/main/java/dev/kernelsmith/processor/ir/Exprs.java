package dev.kernelsmith.processor.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes operations, folding constants and dropping what provably changes nothing. */
public final class Exprs {
    private static final Map<Op, Op> OPPOSITE = Map.of(
            Op.EQUAL, Op.NOT_EQUAL,
            Op.NOT_EQUAL, Op.EQUAL,
            Op.LESS, Op.GREATER_OR_EQUAL,
            Op.GREATER_OR_EQUAL, Op.LESS,
            Op.GREATER, Op.LESS_OR_EQUAL,
            Op.LESS_OR_EQUAL, Op.GREATER);

    private Exprs() {}

    /** {@return an operation whose type follows from its operands} */
    public static Expr of(Op op, Expr... operands) {
        Type type = op.isComparison() ? Type.BOOLEAN : operands[op == Op.SELECT ? 1 : 0].type();
        return apply(op, type, List.of(operands));
    }

    /**
     * {@return an operation on integers or booleans that is folded only if all its operands are constants} The overshoot
     * guard must see {@code i * 0} as the JVM device does, which is as it was written.
     */
    public static Expr asWritten(Op op, Expr... operands) {
        boolean folds = op.isComparison()
                || (operands[0] instanceof Constant && operands[operands.length - 1] instanceof Constant);
        return folds ? of(op, operands) : new Expr.Apply(op, operands[0].type(), List.of(operands));
    }

    public static Expr add(Expr a, Expr b) {
        return of(Op.ADD, a, b);
    }

    public static Expr add(Expr a, int b) {
        return add(a, Constant.of(b));
    }

    public static Expr subtract(Expr a, Expr b) {
        return of(Op.SUBTRACT, a, b);
    }

    public static Expr multiply(Expr a, Expr b) {
        return of(Op.MULTIPLY, a, b);
    }

    public static Expr and(Expr a, Expr b) {
        return of(Op.AND, a, b);
    }

    public static Expr not(Expr a) {
        return of(Op.NOT, a);
    }

    public static Expr select(Expr condition, Expr ifTrue, Expr ifFalse) {
        return of(Op.SELECT, condition, ifTrue, ifFalse);
    }

    /** {@return whether {@code 0 <= index < length}, for a length that is not negative} */
    public static Expr within(Expr index, Expr length) {
        return of(Op.UNSIGNED_LESS, index, length);
    }

    public static Expr convert(Expr value, Type type) {
        return apply(Op.CONVERT, type, List.of(value));
    }

    public static Expr reinterpret(Expr value, Type type) {
        return value.type() == type ? value : apply(Op.REINTERPRET, type, List.of(value));
    }

    public static Expr joinWords(Expr low, Expr high) {
        return apply(Op.JOIN_WORDS, Type.LONG, List.of(low, high));
    }

    public static Expr upperWord(Expr value) {
        return apply(Op.UPPER_WORD, Type.INT, List.of(value));
    }

    /** {@return whether a float or double is NaN, by its bits, since a device may assume that none is} */
    public static Expr isNaN(Expr value) {
        Type bits = value.type().bitsType();
        Expr magnitude = and(reinterpret(value, bits), largest(bits));
        Expr infinity = reinterpret(Constant.real(value.type(), Double.POSITIVE_INFINITY), bits);
        return of(Op.GREATER, magnitude, infinity);
    }

    /** {@return the largest int or long} */
    public static Constant largest(Type type) {
        return Constant.integer(type, type.isWide() ? Long.MAX_VALUE : Integer.MAX_VALUE);
    }

    public static Expr faulted() {
        return apply(Op.FAULTED, Type.BOOLEAN, List.of());
    }

    public static Expr apply(Op op, Type type, List<Expr> operands) {
        List<Constant> constants = new ArrayList<>();
        for (Expr operand : operands) {
            if (operand instanceof Constant constant) constants.add(constant);
        }
        Expr result = constants.size() == operands.size()
                ? Evaluator.evaluate(op, type, constants)
                : simplify(op, type, operands);
        return result != null ? result : new Expr.Apply(op, type, List.copyOf(operands));
    }

    private static @Nullable Expr simplify(Op op, Type type, List<Expr> operands) {
        Expr a = operands.get(0);
        if (a.is(Op.JOIN_WORDS) && type == Type.INT) return a.operand(op == Op.UPPER_WORD ? 1 : 0);
        if (op == Op.CONVERT) return a.type() == type ? a : null;
        if (op == Op.SELECT) return a instanceof Constant known ? operands.get(known.isTrue() ? 1 : 2) : null;
        if (op == Op.NOT) return negation(a);
        if (operands.size() != 2 || type.isFloating() || op.isComparison()) return null;
        Expr b = operands.get(1);
        if (b instanceof Constant constant) return withConstant(op, a, constant);
        boolean commutes = op == Op.ADD || op == Op.MULTIPLY || op == Op.AND || op == Op.OR || op == Op.XOR;
        return commutes && a instanceof Constant constant ? withConstant(op, b, constant) : null;
    }

    private static @Nullable Expr negation(Expr a) {
        if (!(a instanceof Expr.Apply apply)) return null;
        if (apply.op() == Op.NOT) return a.operand(0);
        Op opposite = OPPOSITE.get(apply.op());
        // With a NaN, a comparison and its opposite are both false.
        if (opposite == null || a.operand(0).type().isFloating()) return null;
        return of(opposite, a.operand(0), a.operand(1));
    }

    private static @Nullable Expr withConstant(Op op, Expr a, Constant b) {
        boolean zero = b.bits() == 0;
        boolean allOnes = b.bits() == (b.type() == Type.BOOLEAN ? 1 : -1);
        if (op == Op.ADD && a.is(Op.ADD) && a.operand(1) instanceof Constant first) {
            return add(a.operand(0), add(first, b));
        }
        return switch (op) {
            case ADD, SUBTRACT, XOR, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED -> zero ? a : null;
            case MULTIPLY -> zero ? b : b.bits() == 1 ? a : null;
            case DIVIDE, DIVIDE_UNSIGNED -> b.bits() == 1 ? a : null;
            case AND -> zero ? b : allOnes ? a : null;
            case OR -> zero ? a : allOnes ? b : null;
            default -> null;
        };
    }
}
