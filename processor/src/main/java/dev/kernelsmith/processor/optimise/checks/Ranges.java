package dev.kernelsmith.processor.optimise.checks;

import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Conditions;
import dev.kernelsmith.processor.optimise.analysis.CountedLoop;
import dev.kernelsmith.processor.optimise.analysis.ForwardPass;
import dev.kernelsmith.processor.optimise.analysis.Interval;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tracks the ranges of ints and the conditions that hold, to drop checks that cannot fail or that repeat an earlier one,
 * and to divide without regard to sign. A check counts as passed, since nothing after a fault is reported.
 */
public final class Ranges extends ForwardPass<Interval> {
    private static final int MOST_FACTS = 400;
    private static final int DEEPEST_SUM = 8;

    private final WorkgroupSize workgroup;
    private final Set<Variable> mutable;
    private final Map<Variable, Interval> fixed = new HashMap<>();

    /** The variables that stand for a sum, or for another variable, whose parts never change. */
    private final Map<Variable, Expr> sums = new HashMap<>();

    public Ranges(Routine routine, WorkgroupSize workgroup) {
        super(routine);
        this.workgroup = workgroup;
        mutable = Code.assigned(routine.body());
    }

    @Override
    protected Interval join(Interval first, Interval second) {
        return first.union(second);
    }

    @Override
    protected Expr simplify(Expr expr) {
        return expr.map(part -> {
            if (part instanceof Expr.Load load && !load.proven() && isInside(load.array(), load.index()))
                return new Expr.Load(load.array(), load.index(), true);
            if (!(part instanceof Expr.Apply apply)
                    || apply.operands().size() != 2
                    || apply.operand(0).type() != Type.INT) return part;
            Op op = apply.op();
            if (op.isComparison()) return holds(part) ? Constant.TRUE : holds(Exprs.not(part)) ? Constant.FALSE : part;
            if (op != Op.DIVIDE && op != Op.REMAINDER) return part;
            if (!apply.operands().stream().allMatch(operand -> range(operand).isNotNegative())) return part;
            return Exprs.apply(
                    op == Op.DIVIDE ? Op.DIVIDE_UNSIGNED : Op.REMAINDER_UNSIGNED, Type.INT, apply.operands());
        });
    }

    private boolean isInside(Array array, Expr index) {
        if (array.isBuffer()) return holds(Exprs.apply(Op.UNSIGNED_LESS, Type.BOOLEAN, List.of(index, array.length())));
        return range(index).always(Op.UNSIGNED_LESS, Interval.around(array.fixedLength()));
    }

    @Override
    protected Stmt simplify(Stmt statement) {
        return statement instanceof Stmt.Write write && !write.proven() && isInside(write.array(), write.index())
                ? write.withProof(true)
                : statement;
    }

    private boolean holds(Expr condition) {
        if (facts().containsKey(condition)) return true;
        if (!(condition instanceof Expr.Apply test) || !test.op().isComparison()) return false;
        Interval first = range(test.operand(0));
        if (first.always(test.op(), range(test.operand(1)))) return true;
        if (test.op() != Op.UNSIGNED_LESS) return false;
        return (first.isNotNegative() && facts().containsKey(Exprs.apply(Op.LESS, Type.BOOLEAN, test.operands())))
                || (test.operand(1) instanceof Input.Length length
                        && hasRoom(test.operand(0), Interval.around(0), length, DEEPEST_SUM));
    }

    /**
     * {@return whether {@code start + offset} is inside an array} It is if a test such as {@code start >= 0 && a.length -
     * start >= 64} has passed, for this start or for one of its terms.
     */
    private boolean hasRoom(Expr start, Interval offset, Input.Length length, int depth) {
        Interval room = facts().get(Exprs.of(Op.SUBTRACT, length, start));
        if (room != null && range(start).isNotNegative() && offset.always(Op.UNSIGNED_LESS, room)) return true;
        if (depth == 0) return false;
        Expr defined = sums.get(start);
        if (defined != null) return hasRoom(defined, offset, length, depth - 1);
        if (!start.is(Op.ADD)) return false;
        Expr left = start.operand(0);
        Expr right = start.operand(1);
        return hasRoom(left, offset.apply(Op.ADD, range(right)), length, depth - 1)
                || hasRoom(right, offset.apply(Op.ADD, range(left)), length, depth - 1);
    }

    @Override
    protected boolean execute(Stmt statement) {
        if (statement instanceof Stmt.Check check) {
            assume(check.holds());
        } else if (statement instanceof Stmt.Assign assign) {
            set(assign.variable(), assign.value());
        } else if (statement instanceof Stmt.Declare declare
                && declare.variable().type() == Type.INT) {
            if (mutable.contains(declare.variable())) set(declare.variable(), declare.value());
            else define(declare.variable(), declare.value());
        }
        return true;
    }

    private void define(Variable variable, Expr value) {
        fixed.put(variable, range(value));
        if ((value.is(Op.ADD) || value instanceof Variable) && Offset.isStable(value, mutable))
            sums.put(variable, value);
    }

    private void set(Variable variable, Expr value) {
        Interval range = value.type() == Type.INT ? range(value) : Interval.ANY;
        forget(Set.of(variable));
        if (!range.equals(Interval.ANY)) note(variable, range);
    }

    @Override
    protected void assume(Expr condition) {
        for (Expr part : Conditions.conjuncts(condition)) {
            if (!(part instanceof Expr.Apply test)
                    || !test.op().isComparison()
                    || test.operand(0).type() != Type.INT) continue;
            note(test, Interval.TRUE);
            for (Expr.Apply ordering : Conditions.orderings(test)) {
                note(ordering, Interval.TRUE);
                narrow(ordering.operand(0), range(ordering.operand(1)).admitted(ordering.op()));
            }
            Interval length = range(test.operand(1));
            if (test.op() == Op.UNSIGNED_LESS && length.isNotNegative())
                narrow(test.operand(0), new Interval(0, length.high() - 1));
        }
    }

    private void narrow(Expr expr, Interval range) {
        if (!(expr instanceof Constant)) note(expr, range(expr).intersect(range));
    }

    private void note(Expr expr, Interval range) {
        if (expr.contains(Expr.Load.class::isInstance)) return;
        // Every branch copies the facts, so a long kernel must not gather them without end.
        if (facts().size() >= MOST_FACTS) facts().keySet().removeIf(known -> !(known instanceof Input));
        facts().put(expr, range);
    }

    @Override
    protected void loop(Stmt.Loop loop, List<Stmt> out) {
        CountedLoop counted = CountedLoop.of(loop);
        Interval counter = counted == null ? Interval.ANY : counterRange(counted);
        forget(Code.assigned(loop.body()));
        if (counted != null) note(counted.counter(), counter);
        out.add(rewriteLoop(loop));
    }

    /** {@return the counter's values at the test, if it cannot wrap around} */
    private Interval counterRange(CountedLoop loop) {
        Interval start = range(loop.counter());
        Interval step = range(loop.step());
        Interval passing = range(loop.bound()).admitted(loop.test());
        if (loop.countsUp() ? step.low() < 0 : step.high() > 0) return Interval.ANY;
        long last = loop.countsUp() ? passing.high() + step.high() : passing.low() + step.low();
        return Interval.around(start.low(), start.high(), last);
    }

    private Interval range(Expr expr) {
        if (expr instanceof Constant known) return Interval.around(known.bits());
        Interval noted = facts().get(expr);
        return noted == null ? derive(expr) : noted;
    }

    private Interval derive(Expr expr) {
        if (expr instanceof Variable variable) return fixed.getOrDefault(variable, Interval.ANY);
        if (expr instanceof Input input) return of(input);
        if (expr.is(Op.SELECT)) return range(expr.operand(1)).union(range(expr.operand(2)));
        if (!(expr instanceof Expr.Apply apply) || apply.operands().size() != 2) return Interval.ANY;
        return range(apply.operand(0)).apply(apply.op(), range(apply.operand(1)));
    }

    private Interval of(Input input) {
        if (input == Input.Place.LOCAL_INDEX) return Interval.around(0, workgroup.invocations() - 1L);
        if (input instanceof Input.Id id) {
            if (id.kind() == IdKind.LOCAL_ID) return Interval.around(0, workgroup.along(id.axis()) - 1L);
            // Past the largest grid, a global id wraps around.
            return id.kind() == IdKind.GLOBAL_ID ? Interval.ANY : Interval.NOT_NEGATIVE;
        }
        return input instanceof Input.Length || input instanceof Input.Place ? Interval.NOT_NEGATIVE : Interval.ANY;
    }
}
