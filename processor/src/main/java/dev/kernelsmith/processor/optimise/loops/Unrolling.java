package dev.kernelsmith.processor.optimise.loops;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Copier;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What the two passes that unroll loops of unknown length share. */
final class Unrolling {
    /** A branch costs a shader compiler as much as this many operations, and leaves it little to gain. */
    private static final int BRANCH_WEIGHT = 16;

    private Unrolling() {}

    /** Replaces each loop that is worth unrolling. */
    static List<Stmt> eachInnermost(List<Stmt> code, Function<Stmt.Loop, List<Stmt>> change) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : code) {
            if (statement instanceof Stmt.Loop loop && isUnrollable(loop)) out.addAll(change.apply(loop));
            else if (statement instanceof Stmt.Loop loop && !loop.label().kind().gainsFromUnrolling()) out.add(loop);
            else out.add(Code.mapBodies(statement, body -> eachInnermost(body, change)));
        }
        return out;
    }

    private static boolean isUnrollable(Stmt.Loop loop) {
        return loop.label().kind() == Label.Kind.PLAIN
                && !loop.body().isEmpty()
                && !Code.contains(loop.body(), inner -> inner instanceof Stmt.Loop || inner instanceof Stmt.Print);
    }

    static List<Stmt> repeat(List<Stmt> body, int copies) {
        List<Stmt> repeated = new ArrayList<>();
        for (int i = 0; i < copies; i++) repeated.addAll(Copier.copy(body));
        return repeated;
    }

    static int weight(List<Stmt> body) {
        return Code.size(body) + BRANCH_WEIGHT * Code.all(body, Stmt.If.class).size();
    }
}
