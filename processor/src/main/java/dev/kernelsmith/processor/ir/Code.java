package dev.kernelsmith.processor.ir;

import dev.kernelsmith.processor.diagnostic.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Searches and rewrites lists of statements, at every depth. The walks are most of the compiler's work, and javac seldom
 * runs long enough for the JIT compiler to remove iterators and streams from them, so the commonest have none.
 */
public final class Code {
    private Code() {}

    public static void forEach(List<Stmt> code, Consumer<Stmt> action) {
        for (int i = 0; i < code.size(); i++) {
            Stmt statement = code.get(i);
            action.accept(statement);
            List<List<Stmt>> bodies = statement.bodies();
            for (int k = 0; k < bodies.size(); k++) forEach(bodies.get(k), action);
        }
    }

    public static void forEachExpr(List<Stmt> code, Consumer<Expr> action) {
        forEach(code, statement -> {
            List<Expr> operands = statement.operands();
            for (int i = 0; i < operands.size(); i++) operands.get(i).forEach(action);
        });
    }

    public static <T extends Stmt> List<T> all(List<Stmt> code, Class<T> kind) {
        List<T> found = new ArrayList<>();
        forEach(code, statement -> {
            if (kind.isInstance(statement)) found.add(kind.cast(statement));
        });
        return found;
    }

    public static boolean contains(List<Stmt> code, Predicate<Stmt> test) {
        for (int i = 0; i < code.size(); i++) {
            Stmt statement = code.get(i);
            if (test.test(statement)) return true;
            List<List<Stmt>> bodies = statement.bodies();
            for (int k = 0; k < bodies.size(); k++) {
                if (contains(bodies.get(k), test)) return true;
            }
        }
        return false;
    }

    /** {@return whether the statement itself, not counting its bodies, evaluates such an expression} */
    public static boolean evaluates(Stmt statement, Predicate<Expr> test) {
        return statement.operands().stream().anyMatch(operand -> operand.contains(test));
    }

    /** {@return whether the code has a statement that several invocations must reach together} */
    public static boolean cooperates(List<Stmt> code) {
        return contains(code, Code::isRendezvous);
    }

    /** {@return whether several invocations must reach the statement itself together} */
    public static boolean isRendezvous(Stmt statement) {
        return switch (statement.tag()) {
            case BARRIER, COLLECTIVE -> true;
            case DECLARE, DECLARE_ARRAY, ASSIGN, STORE, ATOMIC, CHECK, WARN, PRINT, IF, BLOCK, LOOP, BREAK, REGION ->
                false;
        };
    }

    public static boolean breaksTo(List<Stmt> code, Label label) {
        return contains(code, statement -> statement instanceof Stmt.Break jump && jump.label() == label);
    }

    public static int countBreaksTo(List<Stmt> code, Label label) {
        return (int) all(code, Stmt.Break.class).stream()
                .filter(jump -> jump.label() == label)
                .count();
    }

    public static boolean endsInBreakTo(List<Stmt> code, Label label) {
        return !code.isEmpty() && last(code) instanceof Stmt.Break jump && jump.label() == label;
    }

    /** {@return the breaks whose label is outside the code} */
    public static List<Stmt.Break> escapes(List<Stmt> code) {
        Set<Label> own = new HashSet<>();
        for (Stmt.Labelled labelled : all(code, Stmt.Labelled.class)) own.add(labelled.label());
        List<Stmt.Break> breaks = all(code, Stmt.Break.class);
        breaks.removeIf(jump -> own.contains(jump.label()));
        return breaks;
    }

    /** {@return false only if the code surely ends in a break} */
    public static boolean completes(List<Stmt> code) {
        if (code.isEmpty()) return true;
        Stmt last = last(code);
        if (last instanceof Stmt.If choice) return completes(choice.then()) || completes(choice.otherwise());
        return !(last instanceof Stmt.Break);
    }

    public static Stmt last(List<Stmt> code) {
        return code.get(code.size() - 1);
    }

    /** {@return the variable that the statement itself declares or changes, if any} */
    public static @Nullable Variable target(Stmt statement) {
        return switch (statement.tag()) {
            case DECLARE, ATOMIC, COLLECTIVE -> ((Stmt.Definition) statement).variable();
            case ASSIGN -> ((Stmt.Assign) statement).variable();
            case DECLARE_ARRAY, STORE, CHECK, WARN, PRINT, BARRIER, IF, BLOCK, LOOP, BREAK, REGION -> null;
        };
    }

    /** {@return the variables that the code changes after their declaration} */
    public static Set<Variable> assigned(List<Stmt> code) {
        Set<Variable> assigned = new LinkedHashSet<>();
        for (Stmt.Assign assign : all(code, Stmt.Assign.class)) assigned.add(assign.variable());
        return assigned;
    }

    public static Set<Variable> declared(List<Stmt> code) {
        Set<Variable> declared = new LinkedHashSet<>();
        for (Stmt.Definition definition : all(code, Stmt.Definition.class)) declared.add(definition.variable());
        return declared;
    }

    /** {@return the first value of each variable that the code declares and never changes} */
    public static Map<Variable, Expr> definitions(List<Stmt> code) {
        Map<Variable, Expr> definitions = new HashMap<>();
        for (Stmt.Declare declare : all(code, Stmt.Declare.class)) definitions.put(declare.variable(), declare.value());
        definitions.keySet().removeAll(assigned(code));
        return definitions;
    }

    /** {@return the variables whose values the code takes anywhere} */
    public static Set<Variable> used(List<Stmt> code) {
        Set<Variable> used = new HashSet<>();
        forEachExpr(code, part -> {
            if (part instanceof Variable variable) used.add(variable);
        });
        return used;
    }

    public static Set<Array> written(List<Stmt> code) {
        Set<Array> written = new LinkedHashSet<>();
        for (Stmt.Write write : all(code, Stmt.Write.class)) {
            if (write.changes()) written.add(write.array());
        }
        return written;
    }

    /** {@return the arrays that the code loads from or has an atomic operation on} */
    public static Set<Array> read(List<Stmt> code) {
        Set<Array> read = new LinkedHashSet<>();
        forEachExpr(code, expr -> {
            if (expr instanceof Expr.Load load) read.add(load.array());
            else if (expr instanceof Input.TileArray tile) read.add(tile.array());
        });
        for (Stmt.Atomic atomic : all(code, Stmt.Atomic.class)) read.add(atomic.array());
        return read;
    }

    /** {@return the number of operations, with those of called routines, since the device inlines them} */
    public static int size(List<Stmt> code) {
        int size = 0;
        for (int i = 0; i < code.size(); i++) {
            Stmt statement = code.get(i);
            size++;
            for (Expr operand : statement.operands()) size += operand.cost();
            // A driver drops the branch that its device does not need.
            if (statement instanceof Stmt.If choice && choice.condition() instanceof Input.MisroundsDoubles)
                size += size(choice.otherwise());
            else for (List<Stmt> body : statement.bodies()) size += size(body);
        }
        return size;
    }

    /** Replaces each statement, inner ones first. */
    public static List<Stmt> rewrite(List<Stmt> code, Function<Stmt, List<Stmt>> change) {
        List<Stmt> result = new ArrayList<>(code.size());
        for (Stmt statement : code) result.addAll(change.apply(mapBodies(statement, body -> rewrite(body, change))));
        return result;
    }

    /** Replaces each part of each expression, from the leaves up. */
    public static List<Stmt> rewriteExprs(List<Stmt> code, UnaryOperator<Expr> change) {
        return rewrite(code, statement -> List.of(mapOperands(statement, operand -> operand.map(change))));
    }

    public static Stmt mapBodies(Stmt statement, UnaryOperator<List<Stmt>> change) {
        if (statement.bodies().isEmpty()) return statement;
        return statement.with(statement.operands(), map(statement.bodies(), change));
    }

    public static Stmt mapOperands(Stmt statement, UnaryOperator<Expr> change) {
        if (statement.operands().isEmpty()) return statement;
        return statement.with(map(statement.operands(), change), statement.bodies());
    }

    private static <T> List<T> map(List<T> items, UnaryOperator<T> change) {
        List<T> changed = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) changed.add(change.apply(items.get(i)));
        return changed;
    }

    public static List<Stmt> concat(List<Stmt> first, List<Stmt> second) {
        List<Stmt> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    /** {@return a new variable}, whose declaration is added to {@code out} */
    public static Variable declare(List<Stmt> out, Location at, String name, Expr value) {
        Variable variable = new Variable(name, value.type());
        out.add(new Stmt.Declare(at, variable, value));
        return variable;
    }

    /** {@return the steps of one statement, marked for the overshoot guard if the last writes an element} */
    public static List<Stmt> markIfWrite(Location at, List<Stmt> steps) {
        boolean writes = !steps.isEmpty() && last(steps) instanceof Stmt.Write;
        return writes ? List.of(new Stmt.Region(at, Stmt.Region.Kind.WRITE, steps)) : steps;
    }

    /** {@return the code in a form that may run before the checks of its accesses, or without them} */
    public static List<Stmt> unproven(List<Stmt> code) {
        return rewrite(
                code,
                statement -> List.of(mapOperands(
                        statement instanceof Stmt.Write write ? write.withProof(false) : statement, Expr::unproven)));
    }

    public static List<Stmt> withoutRegions(List<Stmt> code) {
        return rewrite(code, statement -> statement instanceof Stmt.Region region ? region.body() : List.of(statement));
    }

    public static Stmt breakIf(Location at, Expr condition, Label label) {
        return new Stmt.If(at, condition, List.of(new Stmt.Break(at, label)));
    }

    /** {@return the code with its breaks to one label led to another} */
    public static List<Stmt> retarget(List<Stmt> code, Label from, Label to) {
        return rewrite(
                code,
                statement -> List.of(
                        statement instanceof Stmt.Break jump && jump.label() == from
                                ? new Stmt.Break(jump.at(), to)
                                : statement));
    }

    /** {@return the body in a block, or bare if nothing breaks to the label} */
    public static List<Stmt> block(Location at, Label label, List<Stmt> body) {
        return breaksTo(body, label) ? List.of(new Stmt.Block(at, label, body)) : body;
    }
}
