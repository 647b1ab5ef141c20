package dev.kernelsmith.processor.optimise;

import dev.kernelsmith.processor.ir.Stmt;
import java.util.List;

/** Repeats the body of an innermost loop of unknown length, to spread the cost of the counter that wgpu adds to loops. */
final class OpenUnrolling {
    private static final int MOST_COPIES = 16;
    private static final int LARGEST_BODY = 1024;

    private OpenUnrolling() {}

    static List<Stmt> apply(List<Stmt> code, Budget budget) {
        return Unrolling.eachInnermost(
                code, loop -> List.of(CountedLoop.of(loop) == null ? unroll(loop, budget) : loop));
    }

    private static Stmt unroll(Stmt.Loop loop, Budget budget) {
        int size = Unrolling.weight(loop.body());
        int copies = Math.min(MOST_COPIES, LARGEST_BODY / size);
        if (copies < 2 || !budget.spend((copies - 1L) * size)) return loop;
        return new Stmt.Loop(loop.at(), loop.label(), Unrolling.repeat(loop.body(), copies));
    }
}
