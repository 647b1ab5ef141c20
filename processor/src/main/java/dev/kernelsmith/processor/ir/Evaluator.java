package dev.kernelsmith.processor.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes an operation on constants as Java does. */
final class Evaluator {
    private Evaluator() {}

    /** {@return the result, or null where the operation must be left to the device} */
    static @Nullable Constant evaluate(Op op, Type type, List<Constant> operands) {
        if (op == Op.OPAQUE || op == Op.LANE || op == Op.RUN || op == Op.FAULTED) return null;
        Constant a = operands.get(0);
        Constant b = operands.get(operands.size() > 1 ? 1 : 0);
        if (op == Op.SELECT) return a.isTrue() ? b : operands.get(2);
        if (op == Op.REINTERPRET) return new Constant(type, a.bits());
        if (op == Op.CONVERT) {
            return a.type().isFloating() ? Constant.real(type, a.realValue()) : Constant.integer(type, a.bits());
        }
        if (op.isComparison()) {
            return Constant.of(a.type().isFloating() ? compare(op, a.realValue(), b.realValue()) : compare(op, a, b));
        }
        if (op == Op.FMA) return fma(a, b, operands.get(2));
        // Rounding the double result of a basic operation on floats gives the float result.
        if (type.isFloating()) return Constant.real(type, real(op, a.realValue(), b.realValue()));
        if (op.isDivision() && b.bits() == 0) return null;
        if (op == Op.NOT && type == Type.BOOLEAN) return Constant.of(!a.isTrue());
        return Constant.integer(type, integer(op, a.bits(), b.bits(), type.isWide()));
    }

    private static Constant fma(Constant a, Constant b, Constant c) {
        return Constant.real(
                a.type(),
                a.type().isWide()
                        ? Math.fma(a.realValue(), b.realValue(), c.realValue())
                        : Math.fma((float) a.realValue(), (float) b.realValue(), (float) c.realValue()));
    }

    private static boolean compare(Op op, Constant a, Constant b) {
        if (op == Op.UNSIGNED_LESS) return Long.compareUnsigned(a.bits(), b.bits()) < 0;
        return compare(op, Long.compare(a.bits(), b.bits()), 0);
    }

    private static boolean compare(Op op, double a, double b) {
        return switch (op) {
            case EQUAL -> a == b;
            case NOT_EQUAL -> a != b;
            case LESS -> a < b;
            case LESS_OR_EQUAL -> a <= b;
            case GREATER -> a > b;
            case GREATER_OR_EQUAL -> a >= b;
            default -> throw new IllegalArgumentException(op + " on floats");
        };
    }

    private static long integer(Op op, long a, long b, boolean wide) {
        long mask = wide ? -1L : 0xFFFF_FFFFL;
        int count = (int) b & (wide ? 63 : 31);
        return switch (op) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case NEGATE -> -a;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case NOT -> ~a;
            case SHIFT_LEFT -> a << count;
            case SHIFT_RIGHT -> a >> count;
            case SHIFT_RIGHT_UNSIGNED -> (a & mask) >>> count;
            case DIVIDE_UNSIGNED -> Long.divideUnsigned(a & mask, b & mask);
            case REMAINDER_UNSIGNED -> Long.remainderUnsigned(a & mask, b & mask);
            case ABS -> Math.abs(a);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case LEADING_ZEROS -> Integer.numberOfLeadingZeros((int) a);
            case TRAILING_ZEROS -> Integer.numberOfTrailingZeros((int) a);
            case BIT_COUNT -> Integer.bitCount((int) a);
            case REVERSE_BITS -> Integer.reverse((int) a);
            default -> throw new IllegalArgumentException(op + " on integers");
        };
    }

    private static double real(Op op, double a, double b) {
        return switch (op) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case NEGATE -> -a;
            case ABS -> Math.abs(a);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case FLOOR -> Math.floor(a);
            case CEIL -> Math.ceil(a);
            case RINT -> Math.rint(a);

            case SQRT -> Math.sqrt(a);
            case INVERSE_SQRT -> 1 / Math.sqrt(a);
            case SIN -> StrictMath.sin(a);
            case COS -> StrictMath.cos(a);
            case TAN -> StrictMath.tan(a);
            case TANH -> StrictMath.tanh(a);
            case EXP -> StrictMath.exp(a);
            case EXP2 -> StrictMath.pow(2, a);
            case LOG -> StrictMath.log(a);
            case LOG2 -> StrictMath.log(a) / StrictMath.log(2);
            case POW -> StrictMath.pow(a, b);
            default -> throw new IllegalArgumentException(op + " on floats");
        };
    }
}
