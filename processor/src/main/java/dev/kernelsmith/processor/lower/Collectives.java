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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Builds the workgroup's collectives from shared memory and barriers, and from subgroup operations if allowed. */
public final class Collectives {
    private static final Expr LOCAL = Input.Place.LOCAL_INDEX;
    private static final Expr LANE = Input.Place.SUBGROUP_LANE;
    private static final Expr SUBGROUP = Input.Place.SUBGROUP_ID;
    private static final Expr SUBGROUPS = Input.Place.SUBGROUP_COUNT;
    private static final Expr LANES = Input.Place.SUBGROUP_SIZE;

    private static final int WIDEST_SUBGROUP = 128;
    private static final int MOST_PARTS_READ_BY_ALL = 8;

    private final int invocations;
    private final boolean usesSubgroups;
    private final Map<List<Object>, Array> scratch = new HashMap<>();

    private Collectives(int invocations, boolean usesSubgroups) {
        this.invocations = invocations;
        this.usesSubgroups = usesSubgroups;
    }

    public static List<Stmt> expand(List<Stmt> code, WorkgroupSize workgroup, boolean usesSubgroups) {
        Collectives collectives = new Collectives(workgroup.invocations(), usesSubgroups);
        // A scan needs all of the scratch memory.
        int rows = Code.contains(code, Collectives::isScan) ? 1 : ReductionBatches.rows(code);
        return Code.rewrite(
                usesSubgroups ? ReductionBatches.expand(code, rows, batch -> collectives.reduce(batch, rows)) : code,
                statement -> statement instanceof Stmt.Collective collective
                                && !collective.subgroup()
                                && !collective.loadsTogether()
                        ? collectives.expand(collective)
                        : List.of(statement));
    }

    public static boolean gainsFromSubgroups(Stmt statement) {
        return ReductionBatches.isReduction(statement)
                || (isScan(statement) && !statement.operands().get(0).type().isWide());
    }

    private static boolean isScan(Stmt statement) {
        return statement instanceof Stmt.Collective collective
                && !collective.subgroup()
                && collective.op() == GroupOp.EXCLUSIVE_SUM;
    }

    private List<Stmt> expand(Stmt.Collective collective) {
        Steps steps = new Steps(collective.at());
        Expr value = steps.declare("value", collective.operands().get(0));
        GroupOp op = collective.op();
        boolean fast = usesSubgroups && gainsFromSubgroups(collective);
        Expr result = switch (op) {
            case ANY -> any(steps, value);
            case ALL -> Exprs.not(any(steps, Exprs.not(value)));
            case PICK -> pick(steps, value, collective.operands().get(1));
            case EXCLUSIVE_SUM -> fast ? scanBySubgroups(steps, value) : scan(steps, value);
            default -> reduce(steps, op, value);
        };
        steps.declare(collective.variable(), result);
        if (op == GroupOp.EXCLUSIVE_SUM) steps.barrier(false);
        return steps.code();
    }

    private Expr any(Steps steps, Expr condition) {
        Array flag = scratch("slot", Type.INT, 1);
        steps.when(isZero(LOCAL), first -> first.store(flag, Constant.ZERO, Constant.ZERO));
        steps.barrier(true);
        steps.when(condition, voters -> voters.store(flag, Constant.ZERO, Constant.ONE));
        return Exprs.not(isZero(steps.loadTogether(flag)));
    }

    private Expr pick(Steps steps, Expr value, Expr source) {
        Array slot = scratch("slot", value.type(), 1);
        steps.when(Exprs.of(Op.EQUAL, LOCAL, source), chosen -> chosen.store(slot, Constant.ZERO, value));
        steps.barrier(true);
        return steps.loadTogether(slot);
    }

    private Expr reduce(Steps steps, GroupOp op, Expr value) {
        Array parts = parts(value);
        steps.store(parts, LOCAL, value);
        steps.barrier(true);
        for (int left = invocations; left > 1; left = (left + 1) / 2) {
            Expr partner = new Expr.Load(parts, Exprs.add(LOCAL, (left + 1) / 2));
            Expr combined = ReductionBatches.combine(op, new Expr.Load(parts, LOCAL), partner);
            steps.when(Exprs.within(LOCAL, Constant.of(left / 2)), lower -> lower.store(parts, LOCAL, combined));
            steps.barrier(false);
        }
        return steps.loadTogether(parts);
    }

    /** Subgroups that are tiny or partly empty are the device's right, but so rare that they do without. */
    private List<Stmt> reduce(ReductionBatches.Batch batch, int rows) {
        Steps steps = new Steps(batch.members().get(0).at());
        List<Variable> values = batch.members().stream()
                .map(member -> steps.declare("value", member.operands().get(0)))
                .toList();
        Expr isRoomy = Exprs.of(Op.GREATER_OR_EQUAL, LANES, Constant.of(rows));
        steps.choose(Exprs.and(subgroupsAreFull(), isRoomy), fast -> reduceBySubgroups(fast, batch, values), slow -> {
            for (int i = 0; i < values.size(); i++)
                slow.assign(values.get(i), reduce(slow, batch.members().get(i).op(), values.get(i)));
        });
        for (int i = 0; i < values.size(); i++)
            steps.declare(batch.members().get(i).variable(), values.get(i));
        return steps.code();
    }

    private void reduceBySubgroups(Steps steps, ReductionBatches.Batch batch, List<Variable> values) {
        List<GroupOp> ops = batch.members().stream().map(Stmt.Collective::op).toList();
        for (int i = 0; i < ops.size(); i++) steps.assign(values.get(i), acrossLanes(steps, ops.get(i), values.get(i)));
        IntFunction<Expr> start = i -> Exprs.multiply(SUBGROUPS, Constant.of(batch.firstRow() + i));
        steps.when(isZero(LANE), first -> {
            for (int i = 0; i < ops.size(); i++)
                first.store(parts(values.get(i)), Exprs.add(start.apply(i), SUBGROUP), values.get(i));
        });
        steps.barrier(true);
        int usual = Math.max(1, invocations / WarpCollectives.LANES);
        for (int i = 0; i < ops.size(); i++) {
            GroupOp op = ops.get(i);
            Variable value = values.get(i);
            Expr first = start.apply(i);
            int usualFirst = (batch.firstRow() + i) * usual;
            Consumer<Steps> anyCount = any -> any.assign(value, combineFirst(any, op, parts(value), first, SUBGROUPS));
            // Every lane reads a few parts sooner than the lanes can exchange them.
            if (usual > MOST_PARTS_READ_BY_ALL || usualFirst + usual > invocations) anyCount.accept(steps);
            else
                steps.choose(
                        Exprs.of(Op.EQUAL, SUBGROUPS, Constant.of(usual)),
                        few -> few.assign(value, ReductionBatches.combine(op, parts(value), usualFirst, usual)),
                        anyCount);
        }
        if (batch.closes()) steps.barrier(false);
    }

    /** Subgroup operations on 64 bits need a feature of their own, so the lanes of a full subgroup swap halves. */
    private static Expr acrossLanes(Steps steps, GroupOp op, Expr value) {
        if (!value.type().isWide()) return steps.subgroup(op, value);
        Variable total = steps.declare("total", value);
        for (int distance = 1; distance < WIDEST_SUBGROUP; distance *= 2) {
            Expr partner = Exprs.of(Op.XOR, LANE, Constant.of(distance));
            steps.when(Exprs.of(Op.GREATER, LANES, Constant.of(distance)), swap -> {
                Expr bits = swap.declare("bits", Exprs.reinterpret(total, Type.LONG));
                Expr half = Constant.of(Integer.SIZE);
                Expr low = swap.shuffle(Exprs.convert(bits, Type.INT), partner);
                Expr high = swap.shuffle(Exprs.convert(Exprs.of(Op.SHIFT_RIGHT, bits, half), Type.INT), partner);
                Expr other = Exprs.of(
                        Op.OR,
                        Exprs.of(Op.SHIFT_LEFT, Exprs.convert(high, Type.LONG), half),
                        Exprs.and(Exprs.convert(low, Type.LONG), Constant.integer(Type.LONG, 0xFFFF_FFFFL)));
                swap.assign(total, ReductionBatches.combine(op, total, Exprs.reinterpret(other, total.type())));
            });
        }
        return total;
    }

    /** {@return {@code count} subgroups' parts combined} */
    private Expr combineFirst(Steps steps, GroupOp op, Array parts, Expr first, Expr count) {
        Expr neutral = ReductionBatches.neutral(op, parts.element());
        Variable total = steps.declare("total", neutral);
        Consumer<Steps> oneByOne = alone -> alone.repeat(
                count,
                (pass, index) -> pass.assign(
                        total, ReductionBatches.combine(op, total, new Expr.Load(parts, Exprs.add(first, index)))));
        Expr own = Exprs.select(Exprs.within(LANE, count), new Expr.Load(parts, Exprs.add(first, LANE)), neutral);
        steps.choose(
                Exprs.of(Op.LESS_OR_EQUAL, SUBGROUPS, LANES),
                together -> together.assign(total, acrossLanes(together, op, own)),
                oneByOne);
        return total;
    }

    private Expr scan(Steps steps, Expr value) {
        Array parts = parts(value);
        steps.store(parts, LOCAL, value);
        steps.barrier(true);
        Variable sum = steps.declare("sum", before(parts, 1));
        for (int distance = 1; distance < invocations - 1; distance *= 2) {
            steps.barrier(false);
            steps.store(parts, LOCAL, sum);
            steps.barrier(false);
            steps.assign(sum, Exprs.add(before(parts, distance), sum));
        }
        return sum;
    }

    /** Which invocations share a subgroup is the device's choice, so the values are first dealt out in lane order. */
    private Expr scanBySubgroups(Steps steps, Expr value) {
        Array parts = parts(value);
        Array totals = scratch("totals", value.type(), invocations);
        Variable result = steps.declare("sum", Constant.zero(value.type()));
        Expr seat = Exprs.add(Exprs.multiply(SUBGROUP, LANES), LANE);
        Consumer<Steps> dealt = full -> {
            full.store(parts, LOCAL, value);
            full.barrier(true);
            Expr own = full.declare("value", new Expr.Load(parts, seat));
            Expr within = full.subgroup(GroupOp.EXCLUSIVE_SUM, own);
            Expr total = full.subgroup(GroupOp.SUM, own);
            full.when(isZero(LANE), first -> first.store(totals, SUBGROUP, total));
            full.barrier(false);
            full.store(
                    parts, seat, Exprs.add(combineFirst(full, GroupOp.SUM, totals, Constant.ZERO, SUBGROUP), within));
            full.barrier(false);
            full.assign(result, new Expr.Load(parts, LOCAL));
        };
        steps.choose(subgroupsAreFull(), dealt, partial -> partial.assign(result, scan(partial, value)));
        return result;
    }

    private Expr subgroupsAreFull() {
        return Exprs.of(Op.EQUAL, Exprs.multiply(SUBGROUPS, LANES), Constant.of(invocations));
    }

    private static Expr before(Array parts, int distance) {
        Expr exists = Exprs.of(Op.GREATER_OR_EQUAL, LOCAL, Constant.of(distance));
        return Exprs.select(exists, new Expr.Load(parts, Exprs.add(LOCAL, -distance)), Constant.zero(parts.element()));
    }

    private static Expr isZero(Expr value) {
        return Exprs.of(Op.EQUAL, value, Constant.ZERO);
    }

    private Array parts(Expr value) {
        return scratch("parts", value.type(), invocations);
    }

    private Array scratch(String name, Type type, int length) {
        return scratch.computeIfAbsent(List.of(name, type), key -> Array.shared(type + "_" + name, type, length));
    }
}
