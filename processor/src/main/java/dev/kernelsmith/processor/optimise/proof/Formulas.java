package dev.kernelsmith.processor.optimise.proof;

import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.proof.Rule;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.CountedLoop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Turns a kernel's ints into formulas, and its booleans into relations among those. */
final class Formulas {
    /** A longer chain of operations is a hash or the like, whose values only its last steps bound. */
    private static final int DEEPEST = 10;

    private final ProofSteps steps;
    private final TranslatedKernel kernel;
    private final Map<Object, Formula> shared = new HashMap<>();
    private final Map<Variable, Formula> fixedInts = new HashMap<>();
    private final Map<Variable, Truth> fixedBooleans = new HashMap<>();
    private final Map<Unknown, Input> scalars = new HashMap<>();
    private int unknowns;

    Formulas(ProofSteps steps, TranslatedKernel kernel) {
        this.steps = steps;
        this.kernel = kernel;
    }

    /** Gives a variable the value of an expression, or some value if there is none. */
    void set(Variable variable, @Nullable Expr value, boolean changes, PathState path) {
        if (variable.type() == Type.INT)
            (changes ? path.ints() : fixedInts).put(variable, value == null ? anyInt() : of(value, path));
        if (variable.type() == Type.BOOLEAN)
            (changes ? path.booleans() : fixedBooleans)
                    .put(variable, value == null ? Truth.SILENT : truth(value, path));
    }

    /** {@return the argument or length that an unknown stands for, if any} */
    @Nullable
    Input scalar(Unknown unknown) {
        return scalars.get(unknown);
    }

    Formula of(Expr expr, PathState path) {
        return switch (expr.tag()) {
            case CONSTANT -> Formula.of(((Constant) expr).bits());
            case VARIABLE -> {
                Formula value = path.ints().getOrDefault(expr, fixedInts.get(expr));
                yield value != null ? value : anyInt();
            }
            case INPUT -> once(expr, () -> input((Input) expr));
            case LOAD, CALL -> anyInt();
            case APPLY -> modest(apply((Expr.Apply) expr, path));
        };
    }

    Formula modest(Formula formula) {
        return formula.isModest() ? formula : anyInt();
    }

    private Formula apply(Expr.Apply expr, PathState path) {
        if (expr.is(Op.SELECT)) return select(expr, path);
        if (expr.operands().isEmpty() || expr.operand(0).type() != Type.INT) return anyInt();
        Formula a = of(expr.operand(0), path);
        Formula b = expr.operands().size() > 1 ? of(expr.operand(1), path) : a;
        return switch (expr.op()) {
            case ADD -> a.plus(b);
            case SUBTRACT -> a.minus(b);
            case NEGATE -> Formula.ZERO.minus(a);
            case NOT -> Formula.of(-1).minus(a);
            case MULTIPLY -> a.times(b);
            case SHIFT_LEFT -> a.times(power(expr.operand(1), b));
            case SHIFT_RIGHT -> derived(Rule.QUOTIENT, Rule.INT, a, Rule.UNSIGNED, power(expr.operand(1), b));
            case SHIFT_RIGHT_UNSIGNED ->
                derived(Rule.QUOTIENT, Rule.UNSIGNED, a, Rule.UNSIGNED, power(expr.operand(1), b));
            case DIVIDE -> derived(Rule.QUOTIENT, Rule.INT, a, Rule.INT, b);
            case DIVIDE_UNSIGNED -> derived(Rule.QUOTIENT, Rule.UNSIGNED, a, Rule.UNSIGNED, b);
            case REMAINDER -> derived(Rule.REMAINDER, Rule.INT, a, Rule.INT, b);
            case REMAINDER_UNSIGNED -> derived(Rule.REMAINDER, Rule.UNSIGNED, a, Rule.UNSIGNED, b);
            case MIN -> derived(Rule.MIN, Rule.INT, a, Rule.INT, b);
            case MAX -> derived(Rule.MAX, Rule.INT, a, Rule.INT, b);
            case AND -> derived(Rule.AND, Rule.INT, a, Rule.INT, b);
            case OR, XOR -> unknown(List.of(expr.op(), a, b), a, b, known -> bits(known, a, b));
            case ABS -> unknown(List.of(Op.ABS, a), a, a, known -> absolute(known.boundsAsInt(a)));
            default -> anyInt();
        };
    }

    private int bits(Knowledge known, Formula a, Formula b) {
        return steps.of(Rule.OR, known.boundsAsInt(a), known.boundsAsInt(b));
    }

    private int absolute(int bounds) {
        int zero = steps.number(0);
        return steps.of(
                Rule.INT, steps.of(Rule.MAX, zero, steps.of(Rule.MAX, bounds, steps.of(Rule.MINUS, zero, bounds))));
    }

    private Formula power(Expr count, Formula formula) {
        if (count instanceof Constant known) return Formula.of(1L << (known.intValue() & (Integer.SIZE - 1)));
        return unknown(
                List.of(Rule.POWER, formula), formula, formula, known -> steps.of(Rule.POWER, known.bounds(formula)));
    }

    /** The rules also tell apart the operations that differ: a signed shift rounds otherwise than a division. */
    private Formula derived(Rule rule, Rule firstAs, Formula a, Rule secondAs, Formula b) {
        return unknown(
                List.of(rule, firstAs, a, secondAs, b),
                a,
                b,
                known -> steps.of(
                        Rule.INT,
                        steps.of(rule, steps.of(firstAs, known.bounds(a)), steps.of(secondAs, known.bounds(b)))));
    }

    private Formula select(Expr.Apply expr, PathState path) {
        Truth condition = truth(expr.operand(0), path);
        Formula a = of(expr.operand(1), path);
        Formula b = of(expr.operand(2), path);
        List<Relation> ifTrue = condition.ifTrue();
        List<Relation> ifFalse = condition.ifFalse();
        if (ifTrue == null || ifFalse == null) return ifTrue == null ? b : a;
        return either(a, path.known().with(ifTrue), b, path.known().with(ifFalse));
    }

    /** {@return an int that is one of two}, each with what is known where it is taken */
    Formula either(Formula a, Knowledge ofA, Formula b, Knowledge ofB) {
        int depth = Math.max(a.depth(), b.depth()) + 1;
        if (depth > DEEPEST) return anyInt();
        return fresh(
                Unknown.Source.IDS.or(a.source()).or(b.source()),
                depth,
                known -> steps.of(
                        Rule.EITHER,
                        steps.of(Rule.INT, ofA.boundsIfReached(a)),
                        steps.of(Rule.INT, ofB.boundsIfReached(b))));
    }

    /** {@return the number of passes of a loop before the present one} */
    Formula passes(CountedLoop loop, Formula first, Formula step, Formula bound, Knowledge before) {
        ToIntFunction<Formula> upward =
                value -> steps.of(Rule.TIMES, steps.number(loop.countsUp() ? 1 : -1), before.boundsAsInt(value));
        return fresh(
                Unknown.Source.IDS.or(first.source()).or(step.source()).or(bound.source()),
                Math.max(first.depth(), bound.depth()) + 1,
                known -> steps.of(
                        Rule.PASSES,
                        upward.applyAsInt(first),
                        upward.applyAsInt(step),
                        steps.of(Rule.PLUS, upward.applyAsInt(bound), steps.number(loop.isStrict() ? -1 : 0))));
    }

    private Formula unknown(Object key, Formula a, Formula b, ToIntFunction<Knowledge> bounds) {
        int depth = Math.max(a.depth(), b.depth()) + 1;
        if (depth > DEEPEST) return anyInt();
        return once(key, () -> fresh(a.source().or(b.source()), depth, bounds));
    }

    private Formula once(Object key, Supplier<Formula> making) {
        Formula known = shared.get(key);
        if (known == null) {
            known = making.get();
            shared.put(key, known);
        }
        return known;
    }

    private Formula anyInt() {
        return fresh(Unknown.Source.DATA, 0, known -> steps.anyInt());
    }

    private Formula fresh(Unknown.Source source, int depth, ToIntFunction<Knowledge> bounds) {
        return Formula.of(new Unknown(++unknowns, source, depth, bounds));
    }

    private Formula input(Input input) {
        return switch (input.origin()) {
            case ARGUMENT, LENGTH -> word(input);
            case ID -> id((Input.Id) input);
            case PLACE ->
                input == Input.Place.LOCAL_INDEX && kernel.fixesWorkgroupSize()
                        ? below(Formula.of(kernel.workgroup().invocations()))
                        : anyInt();
            case START, ASSERTIONS_ENABLED, MISROUNDS_DOUBLES, LIBRARY_CHOICE, TENSOR_CORES, TILE_ARRAY, RECIPROCAL ->
                anyInt();
        };
    }

    private Formula word(Input input) {
        Unknown unknown = new Unknown(++unknowns, Unknown.Source.LAUNCH, 0, known -> steps.word(input));
        scalars.put(unknown, input);
        return Formula.of(unknown);
    }

    /** These hold from the overshoot guard on, which comes before every check. */
    private Formula id(Input.Id id) {
        Function<IdKind, Formula> along = kind -> {
            Input.Id other = new Input.Id(kind, id.axis());
            return once(other, () -> id(other));
        };
        Formula size = Formula.of(kernel.workgroup().along(id.axis()));
        if (id.kind() == IdKind.GRID_SIZE) return word(id);
        if (!kernel.fixesWorkgroupSize())
            return id.kind() == IdKind.GLOBAL_ID ? below(along.apply(IdKind.GRID_SIZE)) : anyInt();
        return switch (id.kind()) {
            case GLOBAL_ID -> along.apply(IdKind.WORKGROUP_ID).times(size).plus(along.apply(IdKind.LOCAL_ID));
            case LOCAL_ID -> below(size);
            case WORKGROUP_ID -> below(along.apply(IdKind.WORKGROUP_COUNT));
            case WORKGROUP_COUNT, GRID_SIZE -> {
                Formula padded = along.apply(IdKind.GRID_SIZE).plus(size).plus(Formula.of(-1));
                yield derived(Rule.QUOTIENT, Rule.UNSIGNED, padded, Rule.UNSIGNED, size);
            }
        };
    }

    private Formula below(Formula count) {
        Formula last = count.plus(Formula.of(-1));
        return fresh(Unknown.Source.IDS, 0, known -> steps.of(Rule.RANGE, steps.number(0), known.bounds(last)));
    }

    Truth truth(Expr expr, PathState path) {
        if (expr instanceof Constant known) return Truth.of(known.isTrue());
        if (expr instanceof Variable)
            return path.booleans().getOrDefault(expr, fixedBooleans.getOrDefault(expr, Truth.SILENT));
        if (expr instanceof Input.Argument flag)
            return equal(once(flag, () -> word(flag)), Formula.ZERO).not();
        if (expr.is(Op.NOT)) return truth(expr.operand(0), path).not();
        if (expr.is(Op.AND)) return truth(expr.operand(0), path).and(truth(expr.operand(1), path));
        if (expr.is(Op.OR))
            return truth(expr.operand(0), path)
                    .not()
                    .and(truth(expr.operand(1), path).not())
                    .not();
        if (!(expr instanceof Expr.Apply test)
                || !test.op().isComparison()
                || test.operand(0).type() != Type.INT) return Truth.SILENT;
        Formula a = of(test.operand(0), path);
        Formula b = of(test.operand(1), path);
        return switch (test.op()) {
            case EQUAL -> equal(a, b);
            case NOT_EQUAL -> equal(a, b).not();
            case LESS -> less(a, b);
            case GREATER -> less(b, a);
            case LESS_OR_EQUAL -> less(b, a).not();
            case GREATER_OR_EQUAL -> less(a, b).not();
            default -> isExtent(test.operand(1)) ? less(a, Formula.ZERO).not().and(less(a, b)) : Truth.SILENT;
        };
    }

    /** {@return whether it is never negative} */
    private static boolean isExtent(Expr expr) {
        return expr instanceof Input.Length
                || (expr instanceof Input.Id id && id.kind() == IdKind.GRID_SIZE)
                || (expr instanceof Constant known && known.bits() >= 0);
    }

    private static Truth equal(Formula a, Formula b) {
        return new Truth(
                List.of(new Relation(a, Rule.GAP, b), new Relation(b, Rule.GAP, a)),
                List.of(new Relation(a, Rule.APART, b)));
    }

    private static Truth less(Formula a, Formula b) {
        return new Truth(List.of(new Relation(a, Rule.BELOW, b)), List.of(new Relation(b, Rule.GAP, a)));
    }
}
