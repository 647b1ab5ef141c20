package dev.kernelsmith.processor.lower;

import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the workgroup's collectives for a target whose subgroups are known: each is {@value #LANES} invocations in a row.
 *
 * <p>Every invocation takes its result from shared memory by the same steps. So all agree even if one has left after a
 * fault, and they still reach their barriers together.
 */
public final class WarpCollectives {
    public static final int LANES = 32;

    private final int invocations;
    private final int subgroups;
    private final int rows;
    private final Map<Type, Array> scratch = new EnumMap<>(Type.class);

    private WarpCollectives(int invocations, int rows) {
        this.rows = rows;
        this.invocations = invocations;
        subgroups = (invocations + LANES - 1) / LANES;
    }

    public static List<Stmt> expand(List<Stmt> code, WorkgroupSize workgroup) {
        WarpCollectives collectives = new WarpCollectives(workgroup.invocations(), ReductionBatches.rows(code));
        return Code.rewrite(
                ReductionBatches.expand(code, collectives.rows, collectives::reduce),
                statement -> statement instanceof Stmt.Collective collective && !collective.subgroup()
                        ? collectives.expand(collective)
                        : List.of(statement));
    }

    private List<Stmt> expand(Stmt.Collective collective) {
        Steps steps = new Steps(collective.at());
        Expr value = steps.declare("value", collective.operands().get(0));
        GroupOp op = collective.op();
        Expr result = switch (op) {
            case ANY -> steps.vote(value);
            case ALL -> Exprs.not(steps.vote(Exprs.not(value)));
            case PICK -> pick(steps, value, collective.operands().get(1));
            case EXCLUSIVE_SUM -> scan(steps, value);
            case SUM,
                    MIN,
                    MAX,
                    INCLUSIVE_SUM,
                    BALLOT_LOW,
                    BALLOT_HIGH,
                    UNANIMOUS,
                    TILE_START,
                    TILE_LOAD,
                    TILE_LOAD_TURNED,
                    TILE_HALVES,
                    TILE_BFLOAT16,
                    TILE_NEXT -> throw new IllegalStateException(op + " of a workgroup");
        };
        steps.declare(collective.variable(), result);
        if (op != GroupOp.ANY && op != GroupOp.ALL) steps.barrier(false);
        return steps.code();
    }

    private Expr pick(Steps steps, Expr value, Expr source) {
        Array slot = parts(value);
        steps.when(
                Exprs.of(Op.EQUAL, Input.Place.LOCAL_INDEX, source),
                chosen -> chosen.store(slot, Constant.ZERO, value));
        steps.barrier(true);
        return part(slot, 0);
    }

    private List<Stmt> reduce(ReductionBatches.Batch batch) {
        Steps steps = new Steps(batch.members().get(0).at());
        List<Expr> own = batch.members().stream()
                .<Expr>map(member -> steps.subgroup(
                        member.op(), steps.declare("value", member.operands().get(0))))
                .toList();
        steps.when(Exprs.of(Op.EQUAL, Input.Place.SUBGROUP_LANE, Constant.ZERO), first -> {
            for (int i = 0; i < own.size(); i++) {
                Expr place = Exprs.add(Input.Place.SUBGROUP_ID, (batch.firstRow() + i) * subgroups);
                first.store(parts(own.get(i)), place, own.get(i));
            }
        });
        steps.barrier(true);
        int row = batch.firstRow();
        for (Stmt.Collective member : batch.members()) {
            Array parts = parts(member.variable());
            steps.declare(
                    member.variable(), ReductionBatches.combine(member.op(), parts, row++ * subgroups, subgroups));
        }
        if (batch.closes()) steps.barrier(false);
        return steps.code();
    }

    private Expr scan(Steps steps, Expr value) {
        Expr within = steps.subgroup(GroupOp.EXCLUSIVE_SUM, value);
        Expr isLast = Exprs.of(Op.EQUAL, Input.Place.SUBGROUP_LANE, Constant.of(Math.min(LANES, invocations) - 1));
        Array totals = parts(value);
        steps.when(isLast, last -> last.store(totals, Input.Place.SUBGROUP_ID, Exprs.add(within, value)));
        steps.barrier(true);
        Constant zero = Constant.zero(value.type());
        Expr before = zero;
        for (int subgroup = 0; subgroup < subgroups - 1; subgroup++) {
            Expr counts = Exprs.of(Op.GREATER, Input.Place.SUBGROUP_ID, Constant.of(subgroup));
            before = steps.declare("before", Exprs.select(counts, Exprs.add(before, part(totals, subgroup)), before));
        }
        return Exprs.add(before, within);
    }

    private static Expr part(Array parts, int index) {
        return new Expr.Load(parts, Constant.of(index), true);
    }

    private Array parts(Expr value) {
        return scratch.computeIfAbsent(value.type(), type -> Array.shared(type + "_parts", type, rows * subgroups));
    }
}
