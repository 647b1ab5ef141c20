package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts a loop's passes by running its outermost statements on the values that are known. */
public final class LoopLength {
    public static final int UNKNOWN = -1;
    private static final int MOST = 65;

    private LoopLength() {}

    /** {@return how often the body is entered at most, counting a last time that only tests the condition} */
    public static int of(Stmt.Loop loop, Map<Expr, Constant> entry) {
        return count(loop, entry, false);
    }

    /** {@return the pass in which it surely faults, unless it has ended}, as one does that walks off a local array */
    public static int untilFault(Stmt.Loop loop, Map<Expr, Constant> entry) {
        return count(loop, entry, true);
    }

    private static int count(Stmt.Loop loop, Map<Expr, Constant> entry, boolean untilFault) {
        Map<Expr, Constant> known = new HashMap<>(entry);
        List<Set<Variable>> assigned = loop.body().stream()
                .map(statement -> Code.assigned(List.of(statement)))
                .toList();
        for (int pass = 1; pass <= MOST; pass++) {
            boolean hasKnownExit = false;
            for (int i = 0; i < loop.body().size(); i++) {
                Stmt statement = loop.body().get(i);
                if (statement instanceof Stmt.Break) return pass;
                if (untilFault
                        && statement instanceof Stmt.Check check
                        && value(known, check.holds()) instanceof Constant holds) {
                    if (!holds.isTrue()) return pass;
                    hasKnownExit = true;
                } else if (statement instanceof Stmt.Declare declare) {
                    set(known, declare.variable(), declare.value());
                } else if (statement instanceof Stmt.Assign assign) {
                    set(known, assign.variable(), assign.value());
                } else {
                    if (statement instanceof Stmt.If choice
                            && !Code.completes(choice.then())
                            && value(known, choice.condition()) instanceof Constant leaves) {
                        if (leaves.isTrue()) return pass;
                        hasKnownExit = true;
                    }
                    known.keySet().removeAll(assigned.get(i));
                }
            }
            if (!hasKnownExit && pass > 1) break;
        }
        return UNKNOWN;
    }

    private static void set(Map<Expr, Constant> known, Variable variable, Expr expr) {
        if (value(known, expr) instanceof Constant constant) known.put(variable, constant);
        else known.remove(variable);
    }

    private static Expr value(Map<Expr, Constant> known, Expr expr) {
        return expr.map(part -> part instanceof Variable && known.containsKey(part) ? known.get(part) : part);
    }
}
