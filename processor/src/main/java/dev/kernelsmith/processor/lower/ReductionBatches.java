package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Plans a workgroup's sums, minima and maxima for few barriers. Each subgroup leaves its part of one in a row of scratch
 * memory. Those that do not need each other's results wait at one barrier, and one that has a row to itself needs no second
 * barrier to keep the next from overwriting it.
 */
final class ReductionBatches {
    /** Row 0 is for all the collectives that end with a barrier. */
    private static final int MOST_ROWS = 8;

    /**
     * Reductions that wait at one barrier.
     *
     * @param firstRow that of the first member, which those of the others follow
     * @param closes whether a second barrier must follow
     */
    record Batch(List<Stmt.Collective> members, int firstRow, boolean closes) {
        Batch(Stmt.Collective alone) {
            this(List.of(alone), 0, true);
        }
    }

    private final Function<Batch, List<Stmt>> expansion;
    private final int rows;
    private int nextRow = 1;

    private ReductionBatches(int rows, Function<Batch, List<Stmt>> expansion) {
        this.rows = rows;
        this.expansion = expansion;
    }

    /** {@return how many rows the code can use} */
    static int rows(List<Stmt> code) {
        return (int) Math.min(
                MOST_ROWS,
                1
                        + Code.all(code, Stmt.Collective.class).stream()
                                .filter(ReductionBatches::isReduction)
                                .count());
    }

    static List<Stmt> expand(List<Stmt> code, int rows, Function<Batch, List<Stmt>> expansion) {
        return new ReductionBatches(rows, expansion).rewrite(code, false);
    }

    static boolean isReduction(Stmt statement) {
        return statement instanceof Stmt.Collective collective
                && !collective.subgroup()
                && (collective.op() == GroupOp.SUM || collective.op() == GroupOp.MIN || collective.op() == GroupOp.MAX);
    }

    /** {@return the value that changes no result} Minima and maxima are of integers. */
    static Expr neutral(GroupOp op, Type type) {
        if (op == GroupOp.SUM) return Constant.zero(type);
        return op == GroupOp.MIN ? Exprs.largest(type) : Exprs.not(Exprs.largest(type));
    }

    static Expr combine(GroupOp op, Expr a, Expr b) {
        return Exprs.of(op == GroupOp.SUM ? Op.ADD : op == GroupOp.MIN ? Op.MIN : Op.MAX, a, b);
    }

    /** {@return some neighbouring parts combined in pairs} */
    static Expr combine(GroupOp op, Array parts, int from, int count) {
        int half = count / 2;
        return half == 0
                ? new Expr.Load(parts, Constant.of(from), true)
                : combine(op, combine(op, parts, from, half), combine(op, parts, from + half, count - half));
    }

    /** @param repeats whether an invocation can come here again without passing a barrier */
    private List<Stmt> rewrite(List<Stmt> code, boolean repeats) {
        List<Stmt> out = new ArrayList<>();
        boolean exposed = repeats;
        int next = 0;
        while (next < code.size()) {
            Stmt statement = code.get(next);
            if (!isReduction(statement)) {
                boolean inside = exposed || statement instanceof Stmt.Loop;
                out.add(Code.mapBodies(statement, body -> rewrite(body, inside)));
                next++;
            } else if (nextRow >= rows) {
                out.addAll(expansion.apply(new Batch((Stmt.Collective) statement)));
                next++;
            } else {
                next += batch(code.subList(next, code.size()), exposed, out);
            }
            exposed &= !(statement instanceof Stmt.Barrier || isReduction(statement));
        }
        return out;
    }

    /** {@return how many statements have been taken} */
    private int batch(List<Stmt> code, boolean closes, List<Stmt> out) {
        List<Stmt.Collective> members = new ArrayList<>();
        List<Stmt> afterwards = new ArrayList<>();
        Set<Expr> late = new HashSet<>();
        int taken = 0;
        for (Stmt statement : code) {
            // Nothing that reads memory may cross a barrier.
            if (taken > 0 && Code.evaluates(statement, part -> part instanceof Expr.Load || part.is(Op.FAULTED))) break;
            boolean waits = Code.evaluates(statement, late::contains);
            if (isReduction(statement) && !waits && nextRow + members.size() < rows) {
                members.add((Stmt.Collective) statement);
                late.add(Objects.requireNonNull(Code.target(statement)));
            } else if (statement instanceof Stmt.Declare && !waits) {
                out.add(statement);
            } else if (statement instanceof Stmt.Declare || statement instanceof Stmt.Assign) {
                afterwards.add(statement);
                late.add(Objects.requireNonNull(Code.target(statement)));
            } else break;
            taken++;
        }
        out.addAll(expansion.apply(new Batch(members, nextRow, closes)));
        out.addAll(afterwards);
        nextRow += members.size();
        return taken;
    }
}
