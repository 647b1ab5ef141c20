package dev.kernelsmith.processor.optimise.loops;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Budget;
import dev.kernelsmith.processor.optimise.analysis.CountedLoop;
import dev.kernelsmith.processor.optimise.analysis.Gathers;
import dev.kernelsmith.processor.optimise.analysis.UnrollLimits;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts a fast path in front of each innermost counted loop. It makes several passes at a time, without the counter's
 * test and without the bounds checks that can be made once beforehand. The original loop makes the passes
 * if such a check would fail.
 */
public final class CountedUnrolling {

    /** Where each invocation has its own number of passes, a warp runs every shorter stretch that any of them needs. */
    private static final int MOST_COPIES_IF_UNEVEN = 4;

    /** A driver cannot interleave such copies, so more of them would only fill the cache of instructions. */
    private static final int MOST_COPIES_OF_BRANCHING_CALLS = 4;

    private static final int LEAST_STRIDE = 32;

    private final Stmt.Loop loop;
    private final CountedLoop counted;
    private final Location at;
    private final boolean isUneven;
    private final boolean strides;

    private CountedUnrolling(Stmt.Loop loop, CountedLoop counted, Gathers gathers, boolean cooperates) {
        strides = cooperates && counted.step() instanceof Constant step && Math.abs(step.bits()) >= LEAST_STRIDE;
        isUneven = gathers.isLoaded(counted.bound());
        this.loop = loop;
        this.counted = counted;
        at = loop.at();
    }

    public static List<Stmt> apply(Routine routine, UnrollLimits limits) {
        List<Stmt> code = routine.body();
        Budget budget = new Budget(routine, limits);
        Gathers gathers = new Gathers(code);
        boolean cooperates = Code.cooperates(code);
        return Unrolling.eachInnermost(code, loop -> {
            CountedLoop counted = CountedLoop.of(loop);
            return counted == null
                    ? List.of(loop)
                    : new CountedUnrolling(loop, counted, gathers, cooperates).unroll(limits.counted(), budget);
        });
    }

    private List<Stmt> unroll(UnrollLimits.Counted limits, Budget budget) {
        EvenIndices indices = new EvenIndices(loop, counted);
        Label end = new Label("counted");
        List<Stmt> body = Code.retarget(indices.withoutChecks(), loop.label(), end);
        int size = Unrolling.weight(body);
        int fitting = Math.max(
                Math.min(limits.usualCopies(), limits.largestRound() / size),
                Math.min(limits.mostCopies(), limits.smallRound() / size));
        if (strides) fitting = Math.min(fitting, limits.stridedCopies());
        if (isUneven) fitting = Math.min(fitting, MOST_COPIES_IF_UNEVEN);
        if (Code.contains(body, statement -> Code.evaluates(statement, Expr::branches)))
            fitting = Math.min(fitting, MOST_COPIES_OF_BRANCHING_CALLS);
        int copies = Integer.highestOneBit(fitting);
        if (copies < 2 || !budget.spend(2L * copies * size)) return List.of(loop);

        Variable passes = new Variable("passes", Type.INT);
        Expr enough = Exprs.and(runs(), atLeast(passes, 2)).unproven();
        List<Stmt> tests = new ArrayList<>();
        Expr safe = indices.allInside(Exprs.add(passes, -1), tests);
        List<Stmt> checked = Code.unproven(tests);
        checked.add(new Stmt.If(at, safe, fastPath(body, passes, copies)));
        return Code.block(
                at,
                end,
                List.of(new Stmt.Declare(at, passes, passes().unproven()), new Stmt.If(at, enough, checked), loop));
    }

    /** {@return whether there is a first pass, and the counter moves towards the bound} */
    private Expr runs() {
        Expr approaches = Exprs.of(counted.countsUp() ? Op.GREATER : Op.LESS, counted.step(), Constant.ZERO);
        return Exprs.and(Exprs.of(counted.test(), counted.counter(), counted.bound()), approaches);
    }

    /** {@return the unsigned number of passes up to where the counter would pass the bound; 0 for 2^32} */
    private Expr passes() {
        boolean up = counted.countsUp();
        Expr distance = up
                ? Exprs.subtract(counted.bound(), counted.counter())
                : Exprs.subtract(counted.counter(), counted.bound());
        Expr stride = up ? counted.step() : Exprs.of(Op.NEGATE, counted.step());
        return Exprs.add(Exprs.of(Op.DIVIDE_UNSIGNED, Exprs.add(distance, counted.isStrict() ? -1 : 0), stride), 1);
    }

    private List<Stmt> fastPath(List<Stmt> body, Variable passes, int copies) {
        Variable left = new Variable("left", Type.INT);
        Label label = new Label("fast");
        List<Stmt> round = new ArrayList<>(List.of(Code.breakIf(at, Exprs.not(atLeast(left, copies)), label)));
        round.addAll(Unrolling.repeat(body, copies));
        round.add(new Stmt.Assign(at, left, Exprs.add(left, -copies)));
        List<Stmt> path = new ArrayList<>(List.of(new Stmt.Declare(at, left, passes), new Stmt.Loop(at, label, round)));
        for (int run = copies / 2; run > 0; run /= 2) {
            Expr isLeft = Exprs.of(Op.NOT_EQUAL, Exprs.and(passes, Constant.of(run)), Constant.ZERO);
            path.add(new Stmt.If(at, isLeft, Unrolling.repeat(body, run)));
        }
        return path;
    }

    private static Expr atLeast(Expr unsigned, int count) {
        return Exprs.not(Exprs.within(unsigned, Constant.of(count)));
    }
}
