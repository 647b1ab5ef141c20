package dev.kernelsmith.processor.optimise;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts a fast loop in front of each innermost counted loop. It makes several passes at a time, without the counter's
 * test and without the bounds checks that can be made once beforehand. The original loop makes the passes left over:
 * all of them, if such a check would fail.
 */
final class CountedUnrolling {
    private static final int MOST_COPIES = 8;
    private static final int LARGEST_BODY = 2048;

    private final Stmt.Loop loop;
    private final CountedLoop counted;
    private final Location at;

    private CountedUnrolling(Stmt.Loop loop, CountedLoop counted) {
        this.loop = loop;
        this.counted = counted;
        at = loop.at();
    }

    static List<Stmt> apply(List<Stmt> code, Budget budget) {
        return Code.rewrite(code, statement -> {
            if (!(statement instanceof Stmt.Loop loop) || !OpenUnrolling.isUnrollable(loop)) return List.of(statement);
            CountedLoop counted = CountedLoop.of(loop);
            return counted == null ? List.of(loop) : new CountedUnrolling(loop, counted).unroll(budget);
        });
    }

    private List<Stmt> unroll(Budget budget) {
        EvenIndices indices = new EvenIndices(loop, counted);
        List<Stmt> body = indices.withoutChecks();
        int size = Code.size(body);
        int copies = Integer.highestOneBit(Math.min(MOST_COPIES, LARGEST_BODY / size));
        if (copies < 2 || !budget.spend((long) copies * size)) return List.of(loop);

        Variable later = new Variable("later_passes", Type.INT);
        Expr enough = Exprs.and(runs(), Exprs.not(Exprs.within(later, Constant.of(copies - 1))));
        List<Stmt> checked = new ArrayList<>();
        Expr safe = indices.allInside(later, checked);
        Label end = new Label("counted");
        checked.add(new Stmt.If(at, safe, fastLoop(Code.retarget(body, loop.label(), end), later, copies)));
        return Code.block(
                at, end, List.of(new Stmt.Declare(at, later, laterPasses()), new Stmt.If(at, enough, checked), loop));
    }

    /** {@return whether there is a first pass, and the counter moves towards the bound} */
    private Expr runs() {
        Expr approaches = Exprs.of(counted.countsUp() ? Op.GREATER : Op.LESS, counted.step(), Constant.ZERO);
        return Exprs.and(Exprs.of(counted.test(), counted.counter(), counted.bound()), approaches);
    }

    /** {@return the unsigned number of passes after the first, up to where the counter would pass the bound} */
    private Expr laterPasses() {
        boolean up = counted.countsUp();
        Expr distance = up
                ? Exprs.subtract(counted.bound(), counted.counter())
                : Exprs.subtract(counted.counter(), counted.bound());
        Expr stride = up ? counted.step() : Exprs.of(Op.NEGATE, counted.step());
        return Exprs.of(Op.DIVIDE_UNSIGNED, Exprs.add(distance, counted.isStrict() ? -1 : 0), stride);
    }

    private List<Stmt> fastLoop(List<Stmt> body, Variable later, int copies) {
        Variable rounds = new Variable("rounds", Type.INT);
        Expr laterRounds = Exprs.of(Op.DIVIDE_UNSIGNED, Exprs.add(later, 1 - copies), Constant.of(copies));
        Label label = new Label("fast");
        List<Stmt> round = OpenUnrolling.repeat(body, copies);
        round.add(Code.breakIf(at, Exprs.of(Op.EQUAL, rounds, Constant.ZERO), label));
        round.add(new Stmt.Assign(at, rounds, Exprs.add(rounds, -1)));
        return List.of(new Stmt.Declare(at, rounds, laterRounds), new Stmt.Loop(at, label, round));
    }
}
