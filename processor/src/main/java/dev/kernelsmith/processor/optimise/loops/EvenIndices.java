package dev.kernelsmith.processor.optimise.loops;

import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.CountedLoop;
import dev.kernelsmith.processor.optimise.analysis.Invariance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the bounds checks and {@link Borders} of a counted loop whose index moves by the same amount on every pass. */
final class EvenIndices implements Borders.Keeper {
    private static final int LARGEST_FORMULA = 48;
    private static final int MOST_CHECKS = 64;

    /** An int's value in the first pass, and what each pass adds. Both can be computed before the loop. */
    private record Progression(Expr first, Expr stride) {}

    private record Range(Progression index, Expr length) {}

    private final Location at;
    private final Invariance invariance;
    private final Set<Variable> assigned;
    private final Map<Variable, Progression> progressions = new HashMap<>();
    private final Set<Range> ranges = new LinkedHashSet<>();
    private final Set<Expr> unchanging = new LinkedHashSet<>();
    private final List<Stmt> unchecked;

    EvenIndices(Stmt.Loop loop, CountedLoop counted) {
        at = loop.at();
        invariance = new Invariance(loop.body());
        assigned = Code.assigned(loop.body());
        counted.steps().forEach((variable, step) -> progressions.put(variable, new Progression(variable, step)));
        unchecked = simplify(counted.rest(), new Borders(this));
    }

    private List<Stmt> simplify(List<Stmt> code, Borders borders) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt original : code) {
            Stmt statement = original;
            if (statement instanceof Stmt.If choice) {
                Expr condition = borders.withoutTests(choice.condition());
                if (condition instanceof Constant known && !(choice.condition() instanceof Constant)) {
                    List<Stmt> taken = known.isTrue() ? choice.then() : choice.otherwise();
                    if (Code.completes(taken)) {
                        out.addAll(simplify(taken, borders));
                        continue;
                    }
                } else statement = new Stmt.If(choice.at(), condition, choice.then(), choice.otherwise());
            }
            if (statement instanceof Stmt.Block block)
                out.addAll(Code.block(block.at(), block.label(), simplify(block.body(), borders)));
            else if (visit(statement)) out.add(Code.mapBodies(statement, body -> simplify(body, borders)));
        }
        return out;
    }

    /** An array's length is never negative, but this one may be. */
    @Override
    public boolean takes(Expr position, Expr length, boolean evenIfFixed) {
        Progression index = progression(position);
        if (index == null || !invariance.holds(length) || ranges.size() >= MOST_CHECKS) return false;
        if (index.stride().equals(Constant.ZERO) && !evenIfFixed) return false;
        unchanging.add(Exprs.of(Op.GREATER_OR_EQUAL, length, Constant.ZERO));
        ranges.add(new Range(index, length));
        return true;
    }

    @Override
    public boolean slides(Expr position) {
        Progression index = progression(position);
        return index != null && hasId(index.first());
    }

    private static boolean hasId(Expr sum) {
        if (sum.is(Op.ADD)) return hasId(sum.operand(0)) || hasId(sum.operand(1));
        if (sum.is(Op.SUBTRACT)) return hasId(sum.operand(0)) && !sum.operand(1).contains(Input.Id.class::isInstance);
        return sum instanceof Input.Id id && id.kind() == IdKind.GLOBAL_ID;
    }

    /** {@return the loop's body without those checks, and without the counter's test} */
    List<Stmt> withoutChecks() {
        return unchecked;
    }

    /** {@return whether they hold in the first pass and so many later ones}, after the statements added to {@code out} */
    Expr allInside(Expr laterPasses, List<Stmt> out) {
        Expr all = Constant.TRUE;
        for (Expr condition : unchanging) all = declare("inside", Exprs.and(all, condition), out);
        for (Range range : ranges) {
            Expr first = declare("first", range.index().first(), out);
            Expr stride = declare("stride", range.index().stride(), out);
            Expr inside = Exprs.within(first, range.length());
            if (!stride.equals(Constant.ZERO)) {
                Expr above = Exprs.add(Exprs.subtract(range.length(), first), -1);
                Expr room = Exprs.select(Exprs.of(Op.LESS, stride, Constant.ZERO), first, above);
                Expr fitting = Exprs.of(Op.DIVIDE_UNSIGNED, room, Exprs.of(Op.ABS, stride));
                Expr stays = Exprs.of(Op.EQUAL, stride, Constant.ZERO);
                inside = Exprs.and(inside, Exprs.of(Op.OR, stays, Exprs.not(Exprs.within(fitting, laterPasses))));
            }
            all = declare("inside", Exprs.and(all, inside), out);
        }
        return all;
    }

    private Expr declare(String name, Expr value, List<Stmt> out) {
        return value.operands().isEmpty() ? value : Code.declare(out, at, name, value);
    }

    /** {@return whether to keep the statement} */
    private boolean visit(Stmt statement) {
        if (statement instanceof Stmt.Declare declare && !assigned.contains(declare.variable())) {
            Progression value = progression(declare.value());
            if (value != null) progressions.put(declare.variable(), value);
        } else if (statement instanceof Stmt.Assign assign) {
            progressions.computeIfPresent(
                    assign.variable(),
                    (variable, old) -> new Progression(Exprs.add(old.first(), old.stride()), old.stride()));
        } else if (statement instanceof Stmt.Check check
                && !(check.holds() instanceof Constant)
                && invariance.holds(check.holds())) {
            unchanging.add(check.holds());
            return false;
        } else if (statement instanceof Stmt.Check check
                && check.holds().is(Op.UNSIGNED_LESS)
                && ranges.size() < MOST_CHECKS) {
            Progression index = progression(check.holds().operand(0));
            Expr length = check.holds().operand(1);
            if (index == null || !invariance.holds(length)) return true;
            ranges.add(new Range(index, length));
            return false;
        }
        return true;
    }

    private @Nullable Progression progression(Expr expr) {
        if (expr.type() != Type.INT) return null;
        if (invariance.holds(expr)) return new Progression(expr, Constant.ZERO);
        if (!(expr instanceof Expr.Apply apply)) return progressions.get(expr);
        List<Progression> operands = new ArrayList<>();
        for (Expr operand : apply.operands()) {
            Progression part = progression(operand);
            if (part == null) return null;
            operands.add(part);
        }
        Expr stride = stride(apply.op(), operands);
        Expr first = apply.with(operands.stream().map(Progression::first).toList());
        return stride == null || first.size() + stride.size() > LARGEST_FORMULA ? null : new Progression(first, stride);
    }

    /** These rules hold when ints wrap around, too. */
    private static @Nullable Expr stride(Op op, List<Progression> operands) {
        if (operands.stream().allMatch(operand -> operand.stride().equals(Constant.ZERO))) return Constant.ZERO;
        Progression a = operands.get(0);
        Progression b = operands.get(operands.size() - 1);
        boolean secondIsFixed = b.stride().equals(Constant.ZERO);
        if (op == Op.MULTIPLY && a.stride().equals(Constant.ZERO)) return Exprs.multiply(a.first(), b.stride());
        return switch (op) {
            case ADD, SUBTRACT -> Exprs.of(op, a.stride(), b.stride());
            case NEGATE -> Exprs.of(op, a.stride());
            case MULTIPLY, SHIFT_LEFT -> secondIsFixed ? Exprs.of(op, a.stride(), b.first()) : null;
            default -> null;
        };
    }
}
