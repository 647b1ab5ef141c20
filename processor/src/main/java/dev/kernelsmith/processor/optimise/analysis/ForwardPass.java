package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a routine in the order of execution, carrying facts about expressions along each path. It drops branches
 * whose condition has become constant, and code that cannot be reached.
 *
 * @param <F> what can be known of an expression
 */
public abstract class ForwardPass<F> {
    private final Routine routine;
    private final Map<Label, List<Map<Expr, F>>> arrivals = new HashMap<>();
    private Map<Expr, F> facts = new HashMap<>();
    private boolean reachable = true;

    protected ForwardPass(Routine routine) {
        this.routine = routine;
    }

    /** {@return what is known where two paths meet, if anything} */
    protected abstract @Nullable F join(F first, F second);

    protected abstract Expr simplify(Expr expr);

    /** {@return what to put in the place of a statement, whose operands have been simplified} */
    protected Stmt simplify(Stmt statement) {
        return statement;
    }

    /** Notes the effect of a statement that has no bodies. {@return whether to keep it} */
    protected abstract boolean execute(Stmt statement);

    protected abstract void assume(Expr condition);

    protected abstract void loop(Stmt.Loop loop, List<Stmt> out);

    public final List<Stmt> apply() {
        return rewrite(routine.body());
    }

    /** {@return the facts at the present point, to read or change} */
    protected final Map<Expr, F> facts() {
        return facts;
    }

    protected final boolean isReachable() {
        return reachable;
    }

    /** Goes on from a point at which these facts hold. */
    protected final void resume(Map<Expr, F> known) {
        facts = new HashMap<>(known);
        reachable = true;
    }

    protected final void forget(Set<Variable> changed) {
        facts.keySet().removeIf(expr -> expr.contains(changed::contains));
    }

    protected final List<Stmt> rewrite(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt original : code) {
            if (!reachable) break;
            Stmt statement = simplify(Code.mapOperands(original, this::simplify));
            switch (statement.tag()) {
                case IF -> choose((Stmt.If) statement, out);
                case BLOCK -> {
                    Stmt.Block block = (Stmt.Block) statement;
                    out.addAll(block(block.at(), block.label(), () -> rewrite(block.body())));
                }
                case LOOP -> loop((Stmt.Loop) statement, out);
                case BREAK -> leave((Stmt.Break) statement, out);
                case REGION -> throw new IllegalStateException("The guard has left a region");
                case DECLARE, DECLARE_ARRAY, ASSIGN, STORE, ATOMIC, CHECK, WARN, PRINT, BARRIER, COLLECTIVE -> {
                    if (!isPassedCheck(statement) && execute(statement)) out.add(statement);
                }
            }
        }
        return out;
    }

    /** Rewrites a loop's body once, from facts that hold at the start of every pass. */
    protected final Stmt.Loop rewriteLoop(Stmt.Loop loop) {
        arrivals.remove(loop.label());
        List<Stmt> body = rewrite(loop.body());
        reachable = false;
        arrive(loop.label());
        return new Stmt.Loop(loop.at(), loop.label(), body);
    }

    protected final List<Stmt> block(Location at, Label label, Supplier<List<Stmt>> rewriting) {
        arrivals.remove(label);
        List<Stmt> body = rewriting.get();
        arrive(label);
        return Code.block(at, label, Code.endsInBreakTo(body, label) ? body.subList(0, body.size() - 1) : body);
    }

    private static boolean isPassedCheck(Stmt statement) {
        return statement instanceof Stmt.Check check && check.holds().equals(Constant.TRUE);
    }

    private void leave(Stmt.Break jump, List<Stmt> out) {
        out.add(jump);
        arrivals.computeIfAbsent(jump.label(), label -> new ArrayList<>()).add(facts);
        facts = new HashMap<>();
        reachable = false;
    }

    private void choose(Stmt.If choice, List<Stmt> out) {
        if (choice.condition() instanceof Constant known) {
            out.addAll(rewrite(known.isTrue() ? choice.then() : choice.otherwise()));
            return;
        }
        Map<Expr, F> before = new HashMap<>(facts);
        assume(choice.condition());
        List<Stmt> then = rewrite(choice.then());
        Map<Expr, F> afterThen = reachable ? facts : null;
        facts = before;
        reachable = true;
        assume(Exprs.not(choice.condition()));
        List<Stmt> otherwise = rewrite(choice.otherwise());
        if (afterThen != null) merge(afterThen);
        out.add(new Stmt.If(choice.at(), choice.condition(), then, otherwise));
    }

    private void arrive(Label label) {
        List<Map<Expr, F>> paths = arrivals.remove(label);
        if (paths != null) paths.forEach(this::merge);
    }

    private void merge(Map<Expr, F> other) {
        Map<Expr, F> joined = other;
        if (reachable) {
            joined = new HashMap<>();
            for (Map.Entry<Expr, F> entry : facts.entrySet()) {
                F second = other.get(entry.getKey());
                F both = second == null ? null : join(entry.getValue(), second);
                if (both != null) joined.put(entry.getKey(), both);
            }
        }
        facts = joined;
        reachable = true;
    }
}
