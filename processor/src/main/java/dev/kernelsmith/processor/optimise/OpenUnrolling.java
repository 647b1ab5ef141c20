package dev.kernelsmith.processor.optimise;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Copier;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Repeats the body of an innermost loop of unknown length, to spread the cost of the counter that wgpu adds to loops. */
final class OpenUnrolling {
    private static final int MOST_COPIES = 16;
    private static final int LARGEST_BODY = 1024;

    private OpenUnrolling() {}

    static List<Stmt> apply(List<Stmt> code, Budget budget) {
        return Code.rewrite(
                code,
                statement -> List.of(
                        statement instanceof Stmt.Loop loop && isUnrollable(loop) && CountedLoop.of(loop) == null
                                ? unroll(loop, budget)
                                : statement));
    }

    static boolean isUnrollable(Stmt.Loop loop) {
        return !loop.label().isLockstep()
                && !loop.body().isEmpty()
                && !Code.contains(loop.body(), inner -> inner instanceof Stmt.Loop || inner instanceof Stmt.Print);
    }

    private static Stmt unroll(Stmt.Loop loop, Budget budget) {
        int size = Code.size(loop.body());
        int copies = Math.min(MOST_COPIES, LARGEST_BODY / size);
        if (copies < 2 || !budget.spend((copies - 1L) * size)) return loop;
        return new Stmt.Loop(loop.at(), loop.label(), repeat(loop.body(), copies));
    }

    static List<Stmt> repeat(List<Stmt> body, int copies) {
        List<Stmt> repeated = new ArrayList<>();
        for (int i = 0; i < copies; i++) repeated.addAll(Copier.copy(body));
        return repeated;
    }
}
