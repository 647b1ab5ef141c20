package dev.kernelsmith.processor.optimise.values;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Writes the step in {@code a[i++]} as {@code i = i + 1}, and not through the old value, so that it can count a loop. */
public final class PlainSteps {
    private PlainSteps() {}

    public static List<Stmt> apply(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : code) {
            if (statement instanceof Stmt.Assign step
                    && !out.isEmpty()
                    && Code.last(out) instanceof Stmt.Declare old
                    && old.value().equals(step.variable())) {
                Expr value = step.value().map(part -> part.equals(old.variable()) ? step.variable() : part);
                out.add(new Stmt.Assign(step.at(), step.variable(), value));
            } else {
                out.add(Code.mapBodies(statement, PlainSteps::apply));
            }
        }
        return out;
    }
}
