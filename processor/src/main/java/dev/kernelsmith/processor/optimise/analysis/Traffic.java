package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.List;

/** Estimates how many loads and stores an invocation makes, to compare two forms of one kernel. */
public final class Traffic {
    private static final int PASSES_OF_A_LOOP = 8;

    private Traffic() {}

    public static double of(List<Stmt> code) {
        double accesses = 0;
        Array storing = null;
        for (Stmt statement : code) {
            // Stores to one array in a row may become one.
            if (statement instanceof Stmt.Write write) accesses += write.array() == storing ? 0.5 : 1;
            storing = statement instanceof Stmt.Store store ? store.array() : null;
            for (Expr operand : statement.operands()) accesses += loads(operand);
            for (List<Stmt> body : statement.bodies())
                accesses += of(body) * (statement instanceof Stmt.Loop ? PASSES_OF_A_LOOP : 1);
        }
        return accesses;
    }

    private static int loads(Expr expr) {
        int loads = expr instanceof Expr.Load ? 1 : 0;
        for (Expr operand : expr.operands()) loads += loads(operand);
        return loads;
    }
}
