package dev.kernelsmith.processor.optimise.loops;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.optimise.analysis.Budget;
import dev.kernelsmith.processor.optimise.analysis.CountedLoop;
import dev.kernelsmith.processor.optimise.analysis.UnrollLimits;
import java.util.List;

/** Repeats the body of an innermost loop of unknown length, to spread the cost of going round. */
public final class OpenUnrolling {

    private OpenUnrolling() {}

    public static List<Stmt> apply(Routine routine, UnrollLimits limits) {
        Budget budget = new Budget(routine, limits);
        return Unrolling.eachInnermost(
                routine.body(),
                loop -> List.of(
                        CountedLoop.of(loop) == null && !polls(loop) ? unroll(loop, limits.open(), budget) : loop));
    }

    /** {@return whether the loop only watches what others change} Its time is theirs, so copies would gain nothing. */
    private static boolean polls(Stmt.Loop loop) {
        List<Stmt.Atomic> atomics = Code.all(loop.body(), Stmt.Atomic.class);
        return !atomics.isEmpty() && atomics.stream().noneMatch(Stmt.Atomic::changes);
    }

    private static Stmt unroll(Stmt.Loop loop, UnrollLimits.Open limits, Budget budget) {
        int size = Unrolling.weight(loop.body());
        int copies = Math.min(limits.mostCopies(), limits.largestBody() / size);
        if (copies < 2 || !budget.spend((copies - 1L) * size)) return loop;
        return new Stmt.Loop(loop.at(), loop.label(), Unrolling.repeat(loop.body(), copies));
    }
}
