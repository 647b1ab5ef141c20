package dev.kernelsmith.processor.optimise.proof;

import dev.kernelsmith.format.proof.Rule;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.CountedLoop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a kernel in the order of execution, and turns checks and the signs of divisions into {@link Claims}. A check
 * that stays teaches it nothing, since a WGSL invocation goes on after a fault.
 */
final class CheckRemoval {
    private static final int GAIN_IN_LOOP = 6;

    private final Routine routine;
    private final Formulas formulas;
    private final Claims claims;
    private final Set<Variable> mutable;
    private final Map<Label, List<PathState>> arrivals = new HashMap<>();
    private final RowLengths rows;
    private @Nullable PathState path;

    /** The number of earlier passes of the present loop, if that is counted and has none inside. */
    private @Nullable Formula innermostPasses;

    private int loopDepth;
    private int gain;

    CheckRemoval(Routine routine, Formulas formulas, Claims claims, RowLengths rows) {
        this.rows = rows;
        this.routine = routine;
        this.formulas = formulas;
        this.claims = claims;
        mutable = Code.assigned(routine.body());
    }

    List<Stmt> apply(Knowledge nothing) {
        path = new PathState(new LinkedHashMap<>(), new HashMap<>(), nothing);
        return rewrite(routine.body());
    }

    /** {@return a measure of the work that the device is spared} */
    int gain() {
        return gain;
    }

    private List<Stmt> rewrite(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt original : code) {
            PathState here = path;
            if (here == null) {
                out.add(original);
                continue;
            }
            Stmt statement = Code.mapOperands(original, operand -> operand.map(part -> unsigned(part, here)));
            rows.note(original, innermostPasses, here);
            switch (statement.tag()) {
                case DECLARE, ASSIGN -> set(statement, original.operands().get(0), here);
                case ATOMIC, COLLECTIVE -> set(statement, null, here);
                case CHECK -> {
                    if (isClaimed(((Stmt.Check) original).holds(), here)) continue;
                }
                case IF ->
                    statement = choose((Stmt.If) statement, original.operands().get(0), here);
                case BLOCK -> {
                    statement = Code.mapBodies(statement, this::rewrite);
                    arrive(((Stmt.Block) statement).label());
                }
                case LOOP -> statement = loop((Stmt.Loop) statement, here);
                case BREAK -> {
                    arrivals.computeIfAbsent(((Stmt.Break) statement).label(), label -> new ArrayList<>())
                            .add(here);
                    path = null;
                }
                case DECLARE_ARRAY, STORE, WARN, PRINT, BARRIER -> {}
                case REGION -> throw new IllegalStateException("The guard has left a region");
            }
            out.add(statement);
        }
        return out;
    }

    private void set(Stmt statement, @Nullable Expr value, PathState here) {
        Variable variable = Objects.requireNonNull(Code.target(statement));
        formulas.set(variable, value, mutable.contains(variable), here);
    }

    private boolean gains(boolean claimed) {
        if (claimed) gain += loopDepth > 0 ? GAIN_IN_LOOP : 1;
        return claimed;
    }

    private Expr unsigned(Expr expr, PathState here) {
        if (expr.type() != Type.INT || !(expr.is(Op.DIVIDE) || expr.is(Op.REMAINDER))) return expr;
        Formula dividend = formulas.of(expr.operand(0), here);
        // A scalar may well be negative, and costs little to divide.
        if (dividend.source() != Unknown.Source.IDS
                || !gains(claims.notNegative(here.known(), dividend, formulas.of(expr.operand(1), here)))) return expr;
        return Exprs.apply(expr.is(Op.DIVIDE) ? Op.DIVIDE_UNSIGNED : Op.REMAINDER_UNSIGNED, Type.INT, expr.operands());
    }

    private boolean isClaimed(Expr holds, PathState here) {
        if (holds.operands().size() != 2 || holds.operand(0).type() != Type.INT) return false;
        Formula value = formulas.of(holds.operand(0), here);
        Expr limit = holds.operand(1);
        if (holds.is(Op.NOT_EQUAL) && limit.equals(Constant.ZERO))
            return gains(claims.notNegative(here.known(), value.plus(Formula.of(-1))));
        if (!holds.is(Op.UNSIGNED_LESS) || !(limit instanceof Input.Length || limit instanceof Constant)) return false;
        return gains(claims.inside(value, limit, formulas.of(limit, here), here.known()));
    }

    private Stmt choose(Stmt.If choice, Expr condition, PathState before) {
        path = assuming(condition, true, before);
        List<Stmt> then = rewrite(choice.then());
        PathState afterThen = path;
        path = assuming(condition, false, before);
        List<Stmt> otherwise = rewrite(choice.otherwise());
        if (afterThen != null) merge(afterThen);
        return new Stmt.If(choice.at(), choice.condition(), then, otherwise);
    }

    private @Nullable PathState assuming(Expr condition, boolean holds, PathState before) {
        if (condition.is(Op.NOT)) return assuming(condition.operand(0), !holds, before);
        List<Relation> relations = formulas.truth(condition, before).given(holds);
        if (relations == null) return null;
        PathState inside = before.with(relations);
        if (condition instanceof Variable flag && mutable.contains(flag))
            inside.booleans().put(flag, Truth.of(holds));
        return inside;
    }

    private void arrive(Label label) {
        List<PathState> paths = arrivals.remove(label);
        if (paths != null) paths.forEach(this::merge);
    }

    private void merge(PathState other) {
        path = path == null ? other : path.merge(other, formulas);
    }

    private Stmt loop(Stmt.Loop loop, PathState before) {
        PathState after = before.copy();
        Set<Variable> changing = Code.assigned(loop.body());
        changing.forEach(variable -> formulas.set(variable, null, true, after));
        PathState inside = after.copy();
        CountedLoop counted = CountedLoop.of(loop);
        List<Stmt> body = new ArrayList<>();
        Formula outer = innermostPasses;
        innermostPasses = null;
        path = inside;
        if (counted != null) {
            Formula passes = passes(counted, before);
            for (Variable variable : changing) {
                Expr step = counted.steps().get(variable);
                if (step == null) continue;
                Formula added = formulas.modest(formulas.of(step, before).times(passes));
                inside.ints()
                        .put(
                                variable,
                                formulas.modest(formulas.of(variable, before).plus(added)));
            }
            for (Variable follower : counted.followers())
                inside.ints().put(follower, following(follower, counted, passes, before));
            // The test is also made after the last pass, so nothing is claimed of it.
            body.add(loop.body().get(0));
            path = assuming(body.get(0).operands().get(0), false, inside);
            if (!Code.contains(loop.body(), Stmt.Loop.class::isInstance)) innermostPasses = passes;
        }
        loopDepth++;
        body.addAll(rewrite(loop.body().subList(body.size(), loop.body().size())));
        loopDepth--;
        innermostPasses = outer;
        arrivals.remove(loop.label());
        path = after;
        return new Stmt.Loop(loop.at(), loop.label(), body);
    }

    /** {@return the value of a variable that takes the counter's at the end of each pass} */
    private Formula following(Variable follower, CountedLoop loop, Formula passes, PathState before) {
        Formula added = formulas.modest(formulas.of(loop.step(), before).times(passes.plus(Formula.of(-1))));
        return formulas.either(
                formulas.of(follower, before),
                before.known(),
                formulas.modest(formulas.of(loop.counter(), before).plus(added)),
                before.known().with(List.of(new Relation(Formula.ZERO, Rule.BELOW, passes))));
    }

    private Formula passes(CountedLoop loop, PathState before) {
        return formulas.passes(
                loop,
                formulas.of(loop.counter(), before),
                formulas.of(loop.step(), before),
                formulas.of(loop.bound(), before),
                before.known());
    }
}
