package dev.kernelsmith.processor.targets.ptx.values;

import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The operations on floats and doubles. Every sum and product names its rounding, so only what is fused here is fused.
 *
 * <p>Quick quotients and roots take subnormal floats as zero. Then so do all other instructions, or a test for zero would
 * not protect a division.
 */
final class FloatInstructions {
    static final String QUICK_DIVISION = "FloatMath.divide";
    static final Set<String> NATIVE_ROUTINES = Set.of(
            QUICK_DIVISION,
            "ExactFloat.divide",
            "ExactFloat.sqrt",
            "ExactDouble.divide",
            "ExactDouble.sqrt",
            "DoubleMath.divide",
            "DoubleMath.sqrt",
            "DoubleEstimates.roughReciprocal",
            "DoubleEstimates.roughInverseSqrt",
            "FloatMath.min",
            "FloatMath.max",
            "DoubleMath.min",
            "DoubleMath.max",
            "FloatMath.toInt",
            "FloatMath.toLong",
            "DoubleMath.toInt",
            "DoubleMath.toLong");

    private static final double LN_2 = Math.log(2);

    private final KnownValues values;
    private final boolean exact;

    FloatInstructions(KnownValues values, boolean exact) {
        this.values = values;
        this.exact = exact;
    }

    PtxValue call(String method, PtxValue a, PtxValue b) {
        return switch (method) {
            case "divide" -> quotient(a, b);
            case "quickDivide" -> quickQuotient("div.full", a, b);
            case "sqrt" -> compute("sqrt.rn", a);
            case "roughReciprocal" ->
                a.constant() == null
                        ? compute("rcp.approx.ftz", a)
                        : constant(a, 1 / a.constant().realValue());
            case "roughInverseSqrt" -> compute("rsqrt.approx.ftz", a);
            case "min", "max" -> unlessNaN(a, b, choice(method, a, b), constant(a, Double.NaN));
            case "toInt", "toLong" -> {
                Type type = method.equals("toInt") ? Type.INT : Type.LONG;
                // Only between 32 bits and 32 does NaN become zero by itself.
                yield type.isWide() || a.type().isWide()
                        ? unlessNaN(a, a, convert(a, type), values.constant(Constant.zero(type)))
                        : convert(a, type);
            }
            default -> throw new IllegalStateException("No instruction for " + method);
        };
    }

    private PtxValue unlessNaN(PtxValue a, PtxValue b, PtxValue usual, PtxValue otherwise) {
        return values.compute(
                usual.type(), "selp." + Assembly.registerType(usual.type()), otherwise, usual, compare("nan", a, b));
    }

    PtxValue convert(PtxValue value, Type type) {
        String rounding = type.isIntegral() ? ".rzi" : value.type() == Type.FLOAT ? "" : ".rn";
        return values.compute(type, "cvt" + rounding + "." + name(type) + "." + name(value.type()), value);
    }

    PtxValue apply(Op op, List<PtxValue> operands) {
        PtxValue a = operands.get(0);
        PtxValue b = operands.get(operands.size() > 1 ? 1 : 0);
        boolean isQuick = !exact && a.type() == Type.FLOAT;
        return switch (op) {
            case ADD -> sum(a, b, false);
            case SUBTRACT -> sum(a, b, true);
            case MULTIPLY -> exact ? product(a, b) : product(a, b).from(op, a, b);
            case FMA -> compute("fma.rn", a, b, operands.get(2));
            case DIVIDE -> isQuick ? quickQuotient("div.approx", a, b) : quotient(a, b);
            case SQRT -> isQuick ? compute("sqrt.approx", a).from(op, a) : compute("sqrt.rn", a);
            case INVERSE_SQRT ->
                a.type().isWide() ? compute("rcp.rn", compute("sqrt.rn", a)) : compute("rsqrt.approx", a);
            case NEGATE -> negated(a);
            case ABS ->
                bounded(values.compute(a.type(), "abs." + name(a.type()), bare(a))
                        .from(op, a));
            case MIN -> choice("min", a, b);
            case MAX -> choice("max", a, b);
            case FLOOR -> rounded("rmi", a);
            case CEIL -> rounded("rpi", a);
            case RINT -> rounded("rni", a);
            case EQUAL -> compare("eq", a, b);
            case NOT_EQUAL -> compare("neu", a, b);
            case LESS -> compare("lt", a, b);
            case LESS_OR_EQUAL -> compare("le", a, b);
            case GREATER -> compare("gt", a, b);
            case GREATER_OR_EQUAL -> compare("ge", a, b);
            case SIN -> bounded(compute("sin.approx", a));
            case COS -> bounded(compute("cos.approx", a));
            case TAN -> compute("div.approx", compute("sin.approx", a), compute("cos.approx", a));
            case TANH -> bounded(values.compute(a.type(), "tanh.approx.f32", a));
            case EXP -> bounded(compute("ex2.approx", product(a, constant(a, 1 / LN_2))));
            case EXP2 -> bounded(compute("ex2.approx", a));
            case LOG -> product(compute("lg2.approx", a), constant(a, LN_2));
            case LOG2 -> compute("lg2.approx", a);
            case POW -> bounded(compute("ex2.approx", product(compute("lg2.approx", a), b)));
            case REMAINDER,
                    AND,
                    OR,
                    XOR,
                    NOT,
                    SHIFT_LEFT,
                    SHIFT_RIGHT,
                    SHIFT_RIGHT_UNSIGNED,
                    UNSIGNED_LESS,
                    DIVIDE_UNSIGNED,
                    REMAINDER_UNSIGNED,
                    MULTIPLY_HIGH,
                    MULTIPLY_HIGH_UNSIGNED,
                    SELECT,
                    CONVERT,
                    REINTERPRET,
                    OPAQUE,
                    LEADING_ZEROS,
                    TRAILING_ZEROS,
                    BIT_COUNT,
                    REVERSE_BITS,
                    LANE,
                    RUN,
                    FAULTED -> throw new IllegalStateException(op + " is no instruction on floats");
        };
    }

    private PtxValue sum(PtxValue a, PtxValue b, boolean subtracts) {
        List<PtxValue> factors = b.operandsOf(Op.MULTIPLY);
        if (!factors.isEmpty())
            return compute("fma.rn", subtracts ? negated(factors.get(0)) : factors.get(0), factors.get(1), a);
        factors = a.operandsOf(Op.MULTIPLY);
        if (!factors.isEmpty()) return compute("fma.rn", factors.get(0), factors.get(1), subtracts ? negated(b) : b);
        return compute(subtracts ? "sub.rn" : "add.rn", a, b);
    }

    private PtxValue product(PtxValue a, PtxValue b) {
        return compute("mul.rn", a, b);
    }

    /** The reciprocal of a power of two is exact, unless it is subnormal. */
    private PtxValue quotient(PtxValue a, PtxValue b) {
        double divisor = b.constant() == null ? 0 : b.constant().realValue();
        int exponent = Math.getExponent(divisor);
        boolean isPower = Math.abs(exponent) < Float.MAX_EXPONENT && Math.abs(divisor) == Math.scalb(1.0, exponent);
        if (isPower) return product(a, constant(a, 1 / divisor));
        return isOne(a) ? compute("rcp.rn", b) : compute("div.rn", a, b);
    }

    private static boolean isOne(PtxValue value) {
        return value.constant() != null && value.constant().realValue() == 1;
    }

    private PtxValue quickQuotient(String opcode, PtxValue a, PtxValue b) {
        List<PtxValue> square = b.operandsOf(Op.SQRT);
        boolean isOne = isOne(a);
        if (square.isEmpty()) return isOne ? compute("rcp.approx", b) : compute(opcode, a, b);
        PtxValue reciprocal = compute("rsqrt.approx", square.get(0));
        return isOne ? reciprocal : product(a, reciprocal);
    }

    private PtxValue negated(PtxValue value) {
        if (value.constant() != null) return constant(value, -value.constant().realValue());
        return values.compute(value.type(), "neg." + name(value.type()), value);
    }

    private PtxValue rounded(String direction, PtxValue value) {
        return values.compute(value.type(), "cvt." + direction + ending(value) + "." + name(value.type()), value);
    }

    /**
     * Hides the range of a float. The assembler would decide a comparison from it, and forget NaN: it takes
     * {@code abs(x) >= 0} for true. It follows a range through choices and variables, but not through arithmetic.
     */
    private PtxValue bounded(PtxValue value) {
        if (value.type().isWide()) return value;
        return values.compute(Type.FLOAT, "add.rn.f32", value, constant(value, -0.0))
                .from(Op.OPAQUE, value);
    }

    /** {@return the value without what makes it {@link #bounded}} */
    private static PtxValue bare(PtxValue value) {
        List<PtxValue> hidden = value.operandsOf(Op.OPAQUE);
        return hidden.isEmpty() ? value : hidden.get(0);
    }

    private PtxValue compare(String relation, PtxValue a, PtxValue b) {
        boolean isInRange = !bare(a).operandsOf(Op.ABS).isEmpty()
                && b.constant() != null
                && b.constant().realValue() >= Float.MIN_NORMAL
                && b.constant().realValue() <= Float.MAX_VALUE;
        return values.compute(
                Type.BOOLEAN,
                "setp." + relation + ending(a),
                values.operand(isInRange ? bare(a) : a),
                values.operand(b));
    }

    private PtxValue choice(String opcode, PtxValue a, PtxValue b) {
        return values.compute(a.type(), opcode + ending(a), a, b);
    }

    private PtxValue compute(String opcode, PtxValue... operands) {
        PtxValue[] bare = Stream.of(operands)
                .map(FloatInstructions::bare)
                .map(values::operand)
                .toArray(PtxValue[]::new);
        return values.compute(operands[0].type(), opcode + ending(operands[0]), bare);
    }

    private PtxValue constant(PtxValue like, double value) {
        return values.constant(Constant.real(like.type(), value));
    }

    private String ending(PtxValue operand) {
        return operand.type().isWide() ? ".f64" : exact ? ".f32" : ".ftz.f32";
    }

    private static String name(Type type) {
        return (type.isFloating() ? "f" : "s") + type.bytes() * Byte.SIZE;
    }
}
