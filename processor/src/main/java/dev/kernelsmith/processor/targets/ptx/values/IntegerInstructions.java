package dev.kernelsmith.processor.targets.ptx.values;

import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.optimise.analysis.Polynomial;
import dev.kernelsmith.processor.targets.ptx.code.Alignment;
import java.util.List;
import java.util.Set;

/** The operations on ints and longs, with Java's meaning. */
final class IntegerInstructions {
    static final Set<String> NATIVE_ROUTINES = Set.of(
            "IntMath.multiplyHigh",
            "IntMath.unsignedMultiplyHigh",
            "LongMath.multiplyHigh",
            "LongMath.unsignedMultiplyHigh");

    private final KnownValues values;
    private final LongProducts longs;

    IntegerInstructions(KnownValues values) {
        this.values = values;
        longs = new LongProducts(values);
    }

    PtxValue call(String method, PtxValue a, PtxValue b) {
        return multiplyHigh(a, b, method.startsWith("unsigned"));
    }

    PtxValue multiplyHigh(PtxValue a, PtxValue b, boolean unsigned) {
        return values.compute(
                a.type(), opcode(unsigned ? Op.MULTIPLY_HIGH_UNSIGNED : Op.MULTIPLY_HIGH) + bits(a), a, b);
    }

    PtxValue convert(PtxValue value, Type type) {
        return type.isWide()
                ? values.compute(type, "cvt.s64.s32", value).from(Op.CONVERT, value)
                : values.compute(type, "cvt.u32.u64", value);
    }

    /** @param b the same as {@code a} for an operation on one value */
    PtxValue apply(Op op, PtxValue a, PtxValue b) {
        Type type = a.type();
        Constant known = b.constant();
        if (op.isDivision()) return new Divisions(values, this).apply(op, a, b);
        if (op == Op.MULTIPLY && type.isWide()) return longs.product(a, b);
        if (op == Op.ADD && type.isWide()) return longs.sum(a, b);
        // The assembler takes the result of its own instruction for never negative.
        if (op == Op.ABS) return apply(Op.MAX, a, apply(Op.NEGATE, a, a));
        if (op == Op.MIN || op == Op.MAX) return extreme(op == Op.MIN ? Op.LESS : Op.GREATER, a, b);
        if (op == Op.TRAILING_ZEROS) {
            PtxValue reversed = apply(Op.REVERSE_BITS, a, a);
            return apply(Op.LEADING_ZEROS, reversed, reversed);
        }
        String opcode = opcode(op) + bits(a);
        if (op.isComparison()) return values.compute(Type.BOOLEAN, opcode, a, b);
        if (op == Op.LEADING_ZEROS || op == Op.BIT_COUNT) {
            PtxValue count = values.compute(Type.INT, opcode, a);
            return type.isWide() ? convert(count, type) : count;
        }
        boolean isUnary = op == Op.NEGATE || op == Op.NOT || op == Op.REVERSE_BITS;
        PtxValue[] operands = isUnary ? new PtxValue[] {a} : new PtxValue[] {a, second(op, a, b)};
        if (type.isWide()) return values.compute(type, opcode, operands);
        Alignment alignment = a.alignment().apply(op, b.alignment(), known);
        Polynomial sum = Polynomial.apply(op, List.of(a.asPolynomial(), b.asPolynomial()));
        if (sum == null) return values.compute(type, opcode, alignment, operands);
        if (sum.terms().isEmpty()) return values.constant(sum.constant());
        PtxValue same = values.get(sum);
        return same != null
                ? same
                : values.integer(values.out().compute(type, opcode, KnownValues.tokens(operands)), sum, alignment);
    }

    /**
     * The assembler merges two {@code max} instructions into one of three operands, and loses the sign of a negated one. It
     * makes the same instructions of a comparison and a choice, but only where no operand is negated.
     */
    private PtxValue extreme(Op order, PtxValue a, PtxValue b) {
        return a.token().equals(b.token()) ? a : values.compute(a.type(), "selp.b" + bits(a), a, b, apply(order, a, b));
    }

    /** PTX does not mask a shift's count. */
    private PtxValue second(Op op, PtxValue a, PtxValue b) {
        Constant known = b.constant();

        if (!op.isShift()) return b;
        int mask = bits(a) - 1;
        return known != null ? values.constant(known.intValue() & mask) : apply(Op.AND, b, values.constant(mask));
    }

    private static int bits(PtxValue value) {
        return value.type().bytes() * Byte.SIZE;
    }

    /** {@return the instruction's name, but for its width} */
    private static String opcode(Op op) {
        return switch (op) {
            case ADD -> "add.s";
            case SUBTRACT -> "sub.s";
            case MULTIPLY -> "mul.lo.s";

            case MULTIPLY_HIGH -> "mul.hi.s";
            case MULTIPLY_HIGH_UNSIGNED -> "mul.hi.u";
            case NEGATE -> "neg.s";
            case AND -> "and.b";
            case OR -> "or.b";
            case XOR -> "xor.b";
            case NOT -> "not.b";
            case SHIFT_LEFT -> "shl.b";
            case SHIFT_RIGHT -> "shr.s";
            case SHIFT_RIGHT_UNSIGNED -> "shr.u";
            case EQUAL -> "setp.eq.s";
            case NOT_EQUAL -> "setp.ne.s";
            case LESS -> "setp.lt.s";
            case LESS_OR_EQUAL -> "setp.le.s";
            case GREATER -> "setp.gt.s";
            case GREATER_OR_EQUAL -> "setp.ge.s";
            case UNSIGNED_LESS -> "setp.lt.u";

            case LEADING_ZEROS -> "clz.b";
            case BIT_COUNT -> "popc.b";
            case REVERSE_BITS -> "brev.b";
            case DIVIDE,
                    REMAINDER,
                    DIVIDE_UNSIGNED,
                    REMAINDER_UNSIGNED,
                    ABS,
                    MIN,
                    MAX,
                    TRAILING_ZEROS,
                    SELECT,
                    CONVERT,
                    REINTERPRET,
                    OPAQUE,
                    LANE,
                    RUN,
                    FAULTED,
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
                    POW -> throw new IllegalStateException(op + " is no instruction on integers");
        };
    }
}
