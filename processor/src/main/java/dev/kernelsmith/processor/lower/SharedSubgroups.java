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
import dev.kernelsmith.processor.ir.Variable;
import java.util.List;

/**
 * Builds subgroups of 32 consecutive invocations from shared memory, for a device that has none. It can use barriers,
 * since the whole workgroup must reach each exchange.
 */
public final class SharedSubgroups {
    private static final Constant LANES = Constant.of(WarpCollectives.LANES);
    private static final Expr LOCAL = Input.Place.LOCAL_INDEX;
    private static final Expr LANE = Exprs.and(LOCAL, Exprs.add(LANES, -1));
    private static final Expr FIRST = Exprs.and(LOCAL, Exprs.of(Op.NEGATE, LANES));

    /** A word for each invocation. */
    private final Array words;

    /** The lanes of this subgroup, which may be the last and partly empty. */
    private final Expr present;

    private SharedSubgroups(int invocations) {
        words = Array.shared("lanes", Type.INT, invocations);
        present = invocations % WarpCollectives.LANES == 0
                ? LANES
                : Exprs.of(Op.MIN, LANES, Exprs.subtract(Constant.of(invocations), FIRST));
    }

    public static List<Stmt> expand(List<Stmt> code, WorkgroupSize workgroup) {
        SharedSubgroups subgroups = new SharedSubgroups(workgroup.invocations());
        return Code.rewrite(
                Code.rewriteExprs(
                        code,
                        part -> part == Input.Place.SUBGROUP_SIZE
                                ? LANES
                                : part == Input.Place.SUBGROUP_LANE ? LANE : part),
                statement -> statement instanceof Stmt.Collective collective && collective.subgroup()
                        ? subgroups.expand(collective)
                        : List.of(statement));
    }

    private List<Stmt> expand(Stmt.Collective collective) {
        Steps steps = new Steps(collective.at());
        Expr value = collective.operands().get(0);
        Expr result = switch (collective.op()) {
            case SUM, MIN, MAX -> combine(steps, collective.op(), value, present);
            case EXCLUSIVE_SUM -> combine(steps, GroupOp.SUM, value, LANE);
            case INCLUSIVE_SUM -> combine(steps, GroupOp.SUM, value, Exprs.add(LANE, 1));
            case ANY -> Exprs.of(Op.NOT_EQUAL, ballot(steps, value), Constant.ZERO);
            case ALL -> Exprs.of(Op.EQUAL, ballot(steps, Exprs.not(value)), Constant.ZERO);
            case BALLOT_LOW -> ballot(steps, value);
            case BALLOT_HIGH -> Constant.ZERO;
            case PICK -> shuffle(steps, value, collective.operands().get(1));
            case UNANIMOUS, TILE_START, TILE_LOAD, TILE_LOAD_TURNED, TILE_HALVES, TILE_BFLOAT16, TILE_NEXT ->
                throw new IllegalStateException(collective.op() + " needs real subgroups");
        };
        steps.declare(collective.variable(), result);
        return steps.code();
    }

    private Expr ballot(Steps steps, Expr vote) {
        Expr bit = Exprs.of(Op.SHIFT_LEFT, Exprs.select(vote, Constant.ONE, Constant.ZERO), LANE);
        return combine(steps, GroupOp.SUM, bit, present);
    }

    /** {@return the values of the first lanes, combined in their order} */
    private Expr combine(Steps steps, GroupOp op, Expr value, Expr lanes) {
        Type type = value.type();
        publish(steps, value);
        Variable total = steps.declare("total", ReductionBatches.neutral(op, type));
        steps.repeat(lanes, (pass, lane) -> pass.assign(total, ReductionBatches.combine(op, total, read(lane, type))));
        steps.barrier(false);
        return total;
    }

    private Expr shuffle(Steps steps, Expr value, Expr lane) {
        publish(steps, value);
        Variable other = steps.declare("other", read(lane, value.type()));
        steps.barrier(false);
        return other;
    }

    private void publish(Steps steps, Expr value) {
        steps.store(words, LOCAL, Exprs.reinterpret(value, Type.INT));
        steps.barrier(false);
    }

    private Expr read(Expr lane, Type type) {
        return Exprs.reinterpret(new Expr.Load(words, Exprs.add(FIRST, lane)), type);
    }
}
