package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.format.FloatKeys;
import dev.kernelsmith.format.ShaderSwitch;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.lower.WideOperations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the expressions of one function. Every operation is in parentheses, as naga's precedence has had faults. */
final class ExpressionWriter {
    private final ShaderParts shader;
    private final Identifiers names;

    private final Map<Constant, String> literals = new HashMap<>();
    private final Map<Input, String> inputs = new HashMap<>();
    private final Comparisons comparisons = new Comparisons();

    ExpressionWriter(ShaderParts shader) {
        this.shader = shader;
        names = new Identifiers(shader.names());
    }

    String write(Expr expr) {
        return switch (expr.tag()) {
            case CONSTANT -> literals.computeIfAbsent((Constant) expr, shader.pairs()::literal);
            case VARIABLE -> names.of(expr, ((Variable) expr).name());
            case INPUT -> inputs.computeIfAbsent((Input) expr, this::input);
            case LOAD -> load((Expr.Load) expr);
            case CALL -> {
                Routine routine = ((Expr.Call) expr).routine();
                yield call(names.of(routine, routine.name()), expr);
            }
            case APPLY -> apply((Expr.Apply) expr);
        };
    }

    private String input(Input input) {
        return switch (input.origin()) {
            case MISROUNDS_DOUBLES -> ShaderSwitch.ROUND_DOUBLES.constant();
            case TENSOR_CORES, TILE_ARRAY -> throw new IllegalStateException("WGSL has no tensor cores");
            case LIBRARY_CHOICE -> throw new IllegalStateException("The library is not linked");
            case ID, PLACE -> names.of(input, EntryPoint.hint(input, shader.signature()));
            case ARGUMENT, LENGTH, START, ASSERTIONS_ENABLED, RECIPROCAL ->
                shader.launch().value(input);
        };
    }

    /** {@return the expression without parentheses around the whole} */
    String bare(Expr expr) {
        return withoutParentheses(write(expr));
    }

    private static String withoutParentheses(String text) {
        return text.startsWith("(") ? text.substring(1, text.length() - 1) : text;
    }

    String unsigned(Expr expr) {
        if (expr instanceof Constant constant) return Spelling.unsignedLiteral(constant);
        return Spelling.unsignedType(expr.type()) + "(" + bare(expr) + ")";
    }

    /** {@return the values as {@code u32}} */
    List<String> words(List<Expr> values) {
        List<String> words = new ArrayList<>();
        for (Expr value : values) {
            if (value instanceof Constant known) {
                words.add(unsigned(Constant.of(known.intValue())));
                if (known.type().isWide()) words.add(unsigned(Constant.of((int) (known.bits() >> Integer.SIZE))));
            } else {
                words.addAll(
                        value.type() == Type.INT
                                ? List.of(unsigned(value))
                                : shader.pairs().words(bare(value), value.type()));
            }
        }
        return words;
    }

    WgslArray local(Array array) {
        return new WgslArray(
                array, names.of(array, array.name()), WgslArray.Form.PLAIN, shader.helpers(), shader.pairs());
    }

    String store(Stmt.Store store) {
        Array array = store.array();
        if (store.index().is(Op.LANE) && !array.isPacked())
            return component(array, store.index()) + " = " + bare(store.value());
        String index = index(array, store.index());
        String value = bare(store.value());
        return array.space() == Array.Space.LOCAL
                ? local(array).store(index, value)
                : shader.memory().store(array, index, value);
    }

    String update(Stmt.Atomic atomic) {
        List<String> operands = new ArrayList<>(List.of(index(atomic.array(), atomic.index())));
        atomic.operands().stream().skip(1).map(this::bare).forEach(operands::add);
        return shader.memory().update(atomic.array(), atomic.op(), operands);
    }

    private String load(Expr.Load load) {
        Array array = load.array();
        if (load.index().is(Op.RUN))
            return shader.memory()
                    .storage(array)
                    .loadFromRun(
                            bare(load.index().operand(0)), bare(load.index().operand(1)));
        if (load.index().is(Op.LANE) && !array.isPacked()) {
            if (!(load.index().operand(1) instanceof Constant lane)) return component(array, load.index());
            return shader.memory().storage(array).loadVector(bare(load.index().operand(0))) + "."
                    + "xyzw".charAt(lane.intValue());
        }
        String index = index(array, load.index());
        return array.space() == Array.Space.LOCAL
                ? local(array).load(index)
                : shader.memory().load(array, index);
    }

    String storeVector(List<Stmt.Store> lanes) {
        String values = lanes.stream().map(store -> argument(store.value())).collect(Collectors.joining(", "));
        Array array = lanes.get(0).array();
        Expr index = lanes.get(0).index();
        return array.isPacked()
                ? shader.memory().storage(array).storeWords(vectorIndex(array, index), values)
                : vector(array, index) + " = vec" + array.lanes() + "(" + values + ")";
    }

    private String component(Array array, Expr index) {
        return vector(array, index) + "[" + bare(index.operand(1)) + "]";
    }

    private String vector(Array array, Expr index) {
        return shader.memory().storage(array).element(vectorIndex(array, index));
    }

    private String vectorIndex(Array array, Expr index) {
        Expr vector = index.operand(0);
        return vector instanceof Constant known && !isInside(array, (long) array.lanes() * known.intValue())
                ? Spelling.hidden(known)
                : bare(vector);
    }

    private static boolean isInside(Array array, long index) {
        return index >= 0 && (array.isBuffer() || index < array.fixedLength());
    }

    /** WGSL refuses a constant index that is out of range, even in a branch that is never taken. */
    private String index(Array array, Expr index) {
        if (index.is(Op.LANE)) {
            Expr first = Exprs.of(Op.SHIFT_LEFT, index.operand(0), Constant.of(2));
            return index(array, Exprs.of(Op.OR, first, index.operand(1)));
        }
        if (!(index instanceof Constant known)) return shader.memory().windowed(array, bare(index));
        return isInside(array, known.intValue()) ? bare(index) : Spelling.hidden(known);
    }

    private String apply(Expr.Apply expr) {
        // A sum of two vectors would compile, and be wrong.
        if (shader.pairs().inUse() && !WideOperations.needsOnlyWords(expr))
            throw new IllegalStateException(expr.op() + " has not been emulated");
        String type = shader.pairs().type(expr.type());
        return switch (expr.op()) {
            case ADD -> infix("+", expr);
            case SUBTRACT -> isInteger(expr.operand(0), 0) ? negation(expr.operand(1)) : infix("-", expr);
            case MULTIPLY -> product(expr.operand(0), expr.operand(1));
            case DIVIDE, REMAINDER, DIVIDE_UNSIGNED, REMAINDER_UNSIGNED -> division(expr);
            case MULTIPLY_HIGH, MULTIPLY_HIGH_UNSIGNED ->
                call(new HighProducts(shader.helpers()).function(expr.type(), expr.is(Op.MULTIPLY_HIGH)), expr);
            case NEGATE -> negation(expr.operand(0));
            case ABS -> absolute(expr);
            case AND -> infix("&", expr);
            case OR -> infix("|", expr);
            case XOR -> infix(expr.type() == Type.BOOLEAN ? "!=" : "^", expr);
            case NOT -> (expr.type() == Type.BOOLEAN ? "(!" : "(~") + write(expr.operand(0)) + ")";
            case SHIFT_LEFT -> "(" + write(expr.operand(0)) + " << " + count(expr) + ")";
            case SHIFT_RIGHT -> "(" + write(expr.operand(0)) + " >> " + count(expr) + ")";
            case SHIFT_RIGHT_UNSIGNED -> type + "(" + unsigned(expr.operand(0)) + " >> " + count(expr) + ")";
            case EQUAL -> infix("==", expr);
            case NOT_EQUAL -> expr.operand(0).type().isFloating() ? "(!" + infix("==", expr) + ")" : infix("!=", expr);
            case LESS -> infix("<", expr);
            case LESS_OR_EQUAL -> infix("<=", expr);
            case GREATER -> infix(">", expr);
            case GREATER_OR_EQUAL -> infix(">=", expr);
            case UNSIGNED_LESS ->
                "(" + unsigned(expr.operand(0)) + " < " + comparisons.second(expr, unsigned(expr.operand(1))) + ")";
            case SELECT ->
                "select(" + argument(expr.operand(2)) + ", " + argument(expr.operand(1)) + ", "
                        + argument(expr.operand(0)) + ")";
            case CONVERT -> shader.pairs().hold(expr.operand(0).type()) ? word(expr.operand(0), "x") : call(type, expr);
            case JOIN_WORDS -> call(type, expr);
            case UPPER_WORD -> word(expr.operand(0), "y");
            case REINTERPRET ->
                shader.pairs().hold(expr.type()) ? write(expr.operand(0)) : call("bitcast<" + type + ">", expr);
            case OPAQUE -> hidden(expr.operand(0));
            case LEADING_ZEROS -> type + "(countLeadingZeros(" + unsigned(expr.operand(0)) + "))";
            case TRAILING_ZEROS -> type + "(countTrailingZeros(" + unsigned(expr.operand(0)) + "))";
            case BIT_COUNT -> call("countOneBits", expr);
            case REVERSE_BITS -> call("reverseBits", expr);
            case RINT -> call("round", expr);
            case INVERSE_SQRT -> call("inverseSqrt", expr);
            case FAULTED -> "(fault_site != 0u)";
            case MIN, MAX -> extreme(expr);
            case FLOOR, CEIL, SQRT, FMA, SIN, COS, TAN, TANH, EXP, EXP2, LOG, LOG2, POW ->
                call(expr.op().name().toLowerCase(Locale.ROOT), expr);
            case LANE, RUN -> throw new IllegalStateException(expr.op() + " is not an index");
        };
    }

    /** No text may start with a parenthesis that closes before its end, since {@link #bare} drops the outer ones. */
    private String word(Expr pair, String component) {
        String whole = write(pair);
        return whole.startsWith("(") ? "(" + whole + "." + component + ")" : whole + "." + component;
    }

    private String hidden(Expr value) {
        if (value instanceof Constant known) return Spelling.hidden(known);
        if (value.type() != Type.DOUBLE) return Spelling.hidden(bare(value), value.type());
        // A driver makes two instructions of a sum of 64 bits, even if the lower word of one term is zero.
        return shader.helpers().need("hidden_double", () -> """
                fn $name(value: f64) -> f64 {
                    let bits = bitcast<u64>(value);
                    return bitcast<f64>((u64(u32(bits >> 32u) + %s) << 32u) | u64(u32(bits)));
                }""".formatted(Spelling.HIDDEN_ZERO)) + "(" + bare(value)
                + ")";
    }

    private static boolean isInteger(Expr expr, long value) {
        return expr instanceof Constant known && known.type().isIntegral() && known.bits() == value;
    }

    /** NVIDIA's assembler loses the sign of a negated integer where it merges two maxima or minima. */
    private String negation(Expr value) {
        return "(" + (value.type().isFloating() ? "-" : Spelling.hiddenZero(value.type()) + " - ") + write(value) + ")";
    }

    /** A driver may find that a difference is a {@link #negation}. */
    private String extreme(Expr.Apply expr) {
        String text = call(expr.is(Op.MIN) ? "min" : "max", expr);
        boolean mayNegate = expr.type() == Type.INT
                && expr.operands().stream().anyMatch(a -> a.is(Op.SUBTRACT) && !(a.operand(1) instanceof Constant));
        return mayNegate ? Spelling.hidden(text, expr.type()) : text;
    }

    /** NVIDIA's driver takes the absolute value of an integer for never negative, which the least one's is. */
    private String absolute(Expr.Apply expr) {
        return expr.type().isFloating() ? call("abs", expr) : Spelling.hidden(call("abs", expr), expr.type());
    }

    private String product(Expr a, Expr b) {
        if (a instanceof Constant && !(b instanceof Constant) && a.type().isIntegral()) return product(b, a);
        if (isInteger(b, -1)) return negation(a);
        if (b instanceof Constant known && known.type() == Type.LONG)
            return Long.bitCount(known.bits()) == 1
                    ? "(" + write(a) + " << " + Long.numberOfTrailingZeros(known.bits()) + "u)"
                    : "(" + write(a) + " * " + Spelling.longFactor(known) + ")";
        return "(" + factor(a) + " * " + factor(b) + ")";
    }

    private String division(Expr.Apply expr) {
        Expr dividend = expr.operand(0);
        Expr given = expr.operand(1);
        if (expr.type().isFloating()) {
            // Or a driver would cancel what the two have in common.
            boolean mayCancel = !(dividend instanceof Constant) && !(given instanceof Constant);
            return "(" + (mayCancel ? Spelling.disguised(bare(dividend), expr.type(), Op.DIVIDE) : factor(dividend))
                    + " / " + factor(given) + ")";
        }
        boolean isZero = given.equals(Constant.zero(expr.type()));
        if (expr.type().isWide() && !isZero && given instanceof Constant known)
            return new LongDivision(shader.helpers()).function(expr.op(), known.bits()) + "(" + argument(dividend)
                    + ")";
        Expr divisor = isZero || expr.type().isWide() ? Exprs.of(Op.OPAQUE, given) : given;
        String type = Spelling.type(expr.type());
        return switch (expr.op()) {
            case DIVIDE -> "(" + factor(dividend) + " / " + write(divisor) + ")";
            case REMAINDER -> remainder(type) + "(" + argument(dividend) + ", " + argument(divisor) + ")";
            default ->
                type + "(" + unsigned(dividend) + (expr.is(Op.DIVIDE_UNSIGNED) ? " / " : " % ") + unsigned(divisor)
                        + ")";
        };
    }

    private String infix(String operator, Expr.Apply expr) {
        String first = write(expr.operand(0));
        String second = write(expr.operand(1));
        if (expr.op().isComparison()) second = comparisons.second(expr, second);
        if (expr.op().isComparison() && expr.operand(0).type() == Type.FLOAT) {
            first = keyed(FloatKeys.before(operator), withoutParentheses(first));
            second = keyed(FloatKeys.after(operator), second);
        }
        return "(" + first + " " + operator + " " + second + ")";
    }

    /** Doubles need no keys, since the back ends that get NaN wrong have only emulated ones. */
    private String keyed(FloatKeys key, String operand) {
        String function = shader.helpers().need(key.function(), () -> ShaderSwitch.forKeys(key.definition()));
        return ShaderSwitch.forKeys(function) + "(" + operand + ")";
    }

    private String call(String function, Expr expr) {
        return expr.operands().stream().map(this::argument).collect(Collectors.joining(", ", function + "(", ")"));
    }

    /** In a list, {@code a < b, c > d} would read as a template. */
    private String argument(Expr expr) {
        return expr.type() == Type.BOOLEAN || expr.is(Op.SHIFT_RIGHT) ? write(expr) : bare(expr);
    }

    /** A literal zero is an error as a divisor, and as a factor it would make compilers forget NaN and infinity. */
    private String factor(Expr expr) {
        return expr instanceof Constant known && known.bits() == 0 ? Spelling.hidden(known) : write(expr);
    }

    private String count(Expr shift) {
        Expr masked = Exprs.and(shift.operand(1), Constant.of(shift.type().bytes() * Byte.SIZE - 1));
        return unsigned(masked);
    }

    /** NVIDIA's own signed remainder is wrong for negative operands. */
    private String remainder(String type) {
        return shader.helpers().need("remainder_" + type, () -> """
                fn $name(a: %s, b: %<s) -> %<s {
                    return a - b * (a / b);
                }""".formatted(type));
    }
}
