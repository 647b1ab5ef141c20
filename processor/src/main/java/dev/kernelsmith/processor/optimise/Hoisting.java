package dev.kernelsmith.processor.optimise;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Moves what a loop's condition computes alike on every pass, such as {@code starts[row + 1]}, in front of the loop. */
final class Hoisting {
    private Hoisting() {}

    static List<Stmt> apply(List<Stmt> code) {
        return Code.rewrite(code, statement -> statement instanceof Stmt.Loop loop ? hoist(loop) : List.of(statement));
    }

    private static List<Stmt> hoist(Stmt.Loop loop) {
        Invariance invariance = new Invariance(loop);
        Set<Variable> assigned = Code.assigned(loop.body());
        List<Stmt> before = new ArrayList<>();
        for (Stmt statement : loop.body()) {
            boolean movable = statement instanceof Stmt.Check
                    || (statement instanceof Stmt.Declare declare && !assigned.contains(declare.variable()));
            if (!movable || !statement.operands().stream().allMatch(invariance::holds)) break;
            if (statement instanceof Stmt.Declare declare) invariance.hoist(declare.variable());
            before.add(statement);
        }
        before.add(new Stmt.Loop(
                loop.at(),
                loop.label(),
                loop.body().subList(before.size(), loop.body().size())));
        return before;
    }
}
