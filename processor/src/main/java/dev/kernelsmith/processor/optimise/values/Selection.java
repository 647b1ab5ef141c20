package dev.kernelsmith.processor.optimise.values;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Computes all the arms of a short chain of tests, and selects among their results. The lanes of a subgroup that disagree
 * would run all of them anyway, with a jump for each. Drivers do this for a single test, but not for a chain.
 */
public final class Selection {
    private static final int FEWEST_TESTS = 2;
    private static final int MOST_OPERATIONS = 32;
    private static final int MOST_STEPS = 128;

    private static final Set<Op> SLOW = EnumSet.of(
            Op.SQRT, Op.INVERSE_SQRT, Op.SIN, Op.COS, Op.TAN, Op.TANH, Op.EXP, Op.EXP2, Op.LOG, Op.LOG2, Op.POW);

    private final Location at;

    /** The variables that outlive the chain, in the order of the code. */
    private final List<Variable> results;

    private final List<Stmt> out = new ArrayList<>();
    private final Map<Expr, Expr> definitions = new HashMap<>();
    private final Map<Label, UnaryOperator<Map<Variable, Expr>>> afterBlocks = new HashMap<>();

    private Selection(Stmt chain) {
        at = chain.at();
        Set<Variable> inner = Code.declared(List.of(chain));
        results = Code.all(List.of(chain), Stmt.Assign.class).stream()
                .map(Stmt.Assign::variable)
                .filter(variable -> !inner.contains(variable))
                .distinct()
                .toList();
    }

    public static List<Stmt> apply(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : code) {
            // A helper's block starts with its arguments, which may be loads.
            List<Stmt> opening = List.of();
            Stmt chain = statement;
            if (statement instanceof Stmt.Block block) {
                opening = block.body().stream()
                        .takeWhile(inner -> !Code.breaksTo(List.of(inner), block.label()))
                        .toList();
                List<Stmt> rest =
                        block.body().subList(opening.size(), block.body().size());
                chain = new Stmt.Block(block.at(), block.label(), rest);
            }
            List<Stmt> straight = isChain(chain) ? new Selection(chain).straighten(chain) : List.of();
            if (straight.isEmpty()) out.add(cheapArmsTogether(Code.mapBodies(statement, Selection::apply)));
            else out.addAll(Code.concat(apply(opening), straight));
        }
        return out;
    }

    /** A chain whose last arm is long, as in a merge, then takes one jump. The driver selects between the other two. */
    private static Stmt cheapArmsTogether(Stmt statement) {
        if (!(statement instanceof Stmt.If first)
                || first.otherwise().size() != 1
                || !(first.otherwise().get(0) instanceof Stmt.If second)
                || second.otherwise().isEmpty()) return statement;
        List<Stmt> cheap = List.of(new Stmt.If(first.at(), first.condition(), first.then(), second.then()));
        Stmt test = new Stmt.If(second.at(), second.condition(), List.of());
        if (!isCheap(test)
                || Code.contains(cheap, inner -> !isCheap(inner))
                || !Code.escapes(cheap).isEmpty()
                || operations(cheap) > MOST_OPERATIONS / 4) return statement;
        return new Stmt.If(
                first.at(), Exprs.of(Op.OR, first.condition(), second.condition()), cheap, second.otherwise());
    }

    private static boolean isChain(Stmt statement) {
        // A test with one arm is often a filter, which a whole subgroup skips.
        if (!(statement instanceof Stmt.If choice ? !choice.otherwise().isEmpty() : statement instanceof Stmt.Block))
            return false;
        List<Stmt> code = List.of(statement);
        return !Code.contains(code, inner -> !isCheap(inner))
                && Code.all(code, Stmt.If.class).size() >= FEWEST_TESTS
                && operations(code) <= MOST_OPERATIONS
                && Code.escapes(code).isEmpty();
    }

    private static boolean isCheap(Stmt statement) {
        return (statement instanceof Stmt.Declare
                        || statement instanceof Stmt.Assign
                        || statement instanceof Stmt.If
                        || statement instanceof Stmt.Block
                        || statement instanceof Stmt.Break)
                && !Code.evaluates(
                        statement,
                        part -> part.isCostly()
                                || (part instanceof Expr.Apply apply
                                        && (apply.op().isDivision() || SLOW.contains(apply.op()))));
    }

    private static int operations(List<Stmt> code) {
        List<Expr> found = new ArrayList<>();
        Code.forEachExpr(code, part -> {
            if (part instanceof Expr.Apply) found.add(part);
        });
        return found.size();
    }

    /** {@return nothing if the result would be too long} */
    private List<Stmt> straighten(Stmt chain) {
        Map<Variable, Expr> values = run(List.of(chain), Map.of(), UnaryOperator.identity());
        // One result may be the old value of another.
        List<Stmt> assignments = new ArrayList<>();
        for (Variable result : results) {
            Expr value = Code.declare(out, at, result.name(), values.getOrDefault(result, result));
            assignments.add(new Stmt.Assign(at, result, value));
        }
        if (isTooLong()) return List.of();
        Set<Expr> needed = new HashSet<>();
        Code.forEachExpr(assignments, needed::add);
        for (int i = out.size() - 1; i >= 0; i--) {
            if (needed.contains(Code.target(out.get(i)))) Code.forEachExpr(out.subList(i, i + 1), needed::add);
            else out.remove(i);
        }
        return operations(out) > MOST_OPERATIONS ? List.of() : Code.concat(out, assignments);
    }

    /** Code that several paths share is repeated for each, so it may grow fast. */
    private boolean isTooLong() {
        return out.size() > MOST_STEPS;
    }

    /**
     * {@return the values of the variables at the end of the chain}
     *
     * @param values those of the variables that have been set so far
     * @param next what follows the code
     */
    private Map<Variable, Expr> run(
            List<Stmt> code, Map<Variable, Expr> values, UnaryOperator<Map<Variable, Expr>> next) {
        if (code.isEmpty()) return next.apply(values);
        if (isTooLong()) return values;
        Stmt first = code.get(0);
        UnaryOperator<Map<Variable, Expr>> rest = now -> run(code.subList(1, code.size()), now, next);
        if (first instanceof Stmt.Break jump)
            return Objects.requireNonNull(afterBlocks.get(jump.label())).apply(values);
        // Paths that meet again are merged there, so that what follows is computed once.
        boolean rejoins = Code.escapes(List.of(first)).isEmpty();
        UnaryOperator<Map<Variable, Expr>> after = rejoins ? UnaryOperator.identity() : rest;
        Map<Variable, Expr> reached;
        if (first instanceof Stmt.Block block) {
            afterBlocks.put(block.label(), after);
            reached = run(block.body(), values, after);
        } else if (first instanceof Stmt.If choice) {
            Expr test = Code.declare(out, at, "test", evaluate(choice.condition(), values));
            reached = merge(test, run(choice.then(), values, after), run(choice.otherwise(), values, after), values);
        } else {
            Variable target = Objects.requireNonNull(Code.target(first));
            reached = new LinkedHashMap<>(values);
            reached.put(target, keep(target, evaluate(first.operands().get(0), values)));
        }
        return rejoins ? rest.apply(reached) : reached;
    }

    private Map<Variable, Expr> merge(
            Expr test, Map<Variable, Expr> then, Map<Variable, Expr> otherwise, Map<Variable, Expr> before) {
        List<Variable> live = new ArrayList<>(results);
        live.addAll(before.keySet());
        Map<Variable, Expr> merged = new LinkedHashMap<>();
        for (Variable variable : live.stream().distinct().toList()) {
            Expr a = then.getOrDefault(variable, variable);
            Expr b = otherwise.getOrDefault(variable, variable);
            merged.put(variable, a.equals(b) ? a : keep(variable, select(test, a, b)));
        }
        return merged;
    }

    /** What both arms do last, such as a cast to a byte, is done once. */
    private Expr select(Expr test, Expr a, Expr b) {
        if (definitions.getOrDefault(a, a) instanceof Expr.Apply first
                && definitions.getOrDefault(b, b) instanceof Expr.Apply second
                && first.op() == second.op()
                && (first.op().isShift() || first.is(Op.AND))
                && first.operand(1).equals(second.operand(1)))
            return first.with(List.of(select(test, first.operand(0), second.operand(0)), first.operand(1)));
        return Exprs.select(test, a, b);
    }

    private Expr keep(Variable variable, Expr value) {
        if (value instanceof Constant || value instanceof Variable) return value;
        Variable kept = Code.declare(out, at, variable.name(), value);
        definitions.put(kept, value);
        return kept;
    }

    private static Expr evaluate(Expr expr, Map<Variable, Expr> values) {
        return expr.map(part -> part instanceof Variable variable ? values.getOrDefault(variable, part) : part);
    }
}
