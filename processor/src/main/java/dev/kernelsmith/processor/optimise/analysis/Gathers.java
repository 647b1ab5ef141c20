package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the values that come from memory, and so differ between invocations in ways that no pass can foresee. */
public final class Gathers {
    private final Set<Variable> loaded = new HashSet<>();

    public Gathers(List<Stmt> code) {
        for (Stmt.Declare declare : Code.all(code, Stmt.Declare.class)) {
            if (isLoaded(declare.value())) loaded.add(declare.variable());
        }
    }

    /** {@return whether a loop reads an argument at indices that it has itself read from memory} */
    public static boolean inLoop(List<Stmt> code) {
        return Code.all(code, Stmt.Loop.class).stream().anyMatch(loop -> {
            Gathers gathers = new Gathers(loop.body());
            return Code.contains(loop.body(), statement -> Code.evaluates(statement, gathers::isGather));
        });
    }

    public boolean isLoaded(Expr value) {
        return value.contains(part -> part instanceof Expr.Load || loaded.contains(part));
    }

    private boolean isGather(Expr part) {
        return part instanceof Expr.Load load
                && load.array().isBuffer()
                && !load.array().isTable()
                && isLoaded(load.index());
    }
}
