package dev.kernelsmith.processor.ir;

import dev.kernelsmith.processor.diagnostic.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Copies statements, giving the copy its own variables, arrays and labels. */
public final class Copier {
    private final Map<Variable, Variable> variables = new HashMap<>();
    private final Map<Array, Array> arrays = new HashMap<>();
    private final Map<Label, Label> labels = new HashMap<>();

    private Copier() {}

    public static List<Stmt> copy(List<Stmt> code) {
        Copier copier = new Copier();
        Code.forEach(code, copier::register);
        return Code.rewrite(
                Code.rewriteExprs(code, copier::rename),
                statement -> List.of(rename(statement, copier::variable, copier::array, copier::label)));
    }

    private void register(Stmt statement) {
        if (statement instanceof Stmt.Definition definition) {
            Variable old = definition.variable();
            variables.put(old, new Variable(old.name(), old.type()));
        } else if (statement instanceof Stmt.DeclareArray declare) {
            Array old = declare.array();
            arrays.put(old, Array.local(old.name(), old.element(), old.fixedLength()));
        } else if (statement instanceof Stmt.Labelled labelled) {
            labels.put(labelled.label(), labelled.label().copy());
        }
    }

    private Expr rename(Expr expr) {
        if (expr instanceof Variable variable) return variable(variable);
        if (expr instanceof Expr.Load load) return new Expr.Load(array(load.array()), load.index());
        return expr;
    }

    /** {@return the statement with other names in place of those that it declares, changes or jumps to} */
    public static Stmt rename(
            Stmt statement,
            UnaryOperator<Variable> variables,
            UnaryOperator<Array> arrays,
            UnaryOperator<Label> labels) {
        Location at = statement.at();
        if (statement instanceof Stmt.Definition s) return s.defining(variables.apply(s.variable()));
        if (statement instanceof Stmt.Assign s) return new Stmt.Assign(at, variables.apply(s.variable()), s.value());
        if (statement instanceof Stmt.DeclareArray s) return new Stmt.DeclareArray(at, arrays.apply(s.array()));
        if (statement instanceof Stmt.Store s) return new Stmt.Store(at, arrays.apply(s.array()), s.index(), s.value());
        if (statement instanceof Stmt.Block s) return new Stmt.Block(at, labels.apply(s.label()), s.body());
        if (statement instanceof Stmt.Loop s) return new Stmt.Loop(at, labels.apply(s.label()), s.body());
        if (statement instanceof Stmt.Break s) return new Stmt.Break(at, labels.apply(s.label()));
        return statement;
    }

    private Variable variable(Variable old) {
        return variables.getOrDefault(old, old);
    }

    private Array array(Array old) {
        return arrays.getOrDefault(old, old);
    }

    private Label label(Label old) {
        return labels.getOrDefault(old, old);
    }
}
