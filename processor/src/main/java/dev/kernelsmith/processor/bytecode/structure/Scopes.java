package dev.kernelsmith.processor.bytecode.structure;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayReferences;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Moves each declaration out to a list of statements that holds all uses, since jumps know of no scopes. */
public final class Scopes {
    /** By variable or array that the method declares: the number of statements that mention it. */
    private final Map<Object, Integer> totals = new HashMap<>();

    private final Set<Object> own = new HashSet<>();
    private final ArrayReferences references;

    /** Statements, with how often they mention each name whose place is not settled yet. */
    private record Placed(List<Stmt> code, Map<Object, Integer> mentions) {}

    private Scopes(ArrayReferences references) {
        this.references = references;
    }

    /**
     * @param undeclared variables that the code only assigns
     * @param result is used after the code
     */
    public static List<Stmt> place(
            List<Stmt> code, Set<Variable> undeclared, Value result, ArrayReferences references) {
        Scopes scopes = new Scopes(references);
        scopes.own.addAll(undeclared);
        Code.forEach(code, statement -> declaredBy(statement).ifPresent(scopes.own::add));
        Code.forEach(
                code,
                statement -> scopes.mentions(statement).forEach(name -> scopes.totals.merge(name, 1, Integer::sum)));
        Set<Object> escaping = new HashSet<>();
        scopes.addNames(result, escaping);
        // A row or a lambda does not tell what it has captured.
        if (!result.javaType().isData() && !(result instanceof Value.None)) addOutsideLoops(code, escaping);
        escaping.retainAll(scopes.own);
        escaping.forEach(name -> scopes.totals.merge(name, 1, Integer::sum));
        return scopes.place(code, true).code();
    }

    private Placed place(List<Stmt> code, boolean isOutermost) {
        List<Stmt> statements = new ArrayList<>();
        Map<Object, Integer> counts = new LinkedHashMap<>();
        Map<Object, Integer> firsts = new HashMap<>();
        for (Stmt statement : code) {
            Map<Object, Integer> inside = new LinkedHashMap<>();
            statements.add(visit(statement, inside));
            inside.forEach((name, count) -> {
                counts.merge(name, count, Integer::sum);
                firsts.putIfAbsent(name, statements.size() - 1);
            });
        }
        Map<Integer, List<Stmt>> added = new HashMap<>();
        for (Object name : List.copyOf(counts.keySet())) {
            if (!isOutermost && !Objects.equals(counts.get(name), totals.get(name))) continue;
            counts.remove(name);

            settle(name, statements, Objects.requireNonNull(firsts.get(name)), added);
        }
        List<Stmt> placed = new ArrayList<>();
        for (int i = 0; i < statements.size(); i++) {
            placed.addAll(added.getOrDefault(i, List.of()));
            placed.add(statements.get(i));
        }
        return new Placed(placed, counts);
    }

    private Stmt visit(Stmt statement, Map<Object, Integer> counts) {
        mentions(statement).forEach(name -> counts.merge(name, 1, Integer::sum));
        return Code.mapBodies(statement, body -> {
            Placed placed = place(body, false);
            placed.mentions().forEach((name, count) -> counts.merge(name, count, Integer::sum));
            return placed.code();
        });
    }

    /** Makes sure that the name is declared in this list, no later than the statement at {@code first}. */
    private static void settle(Object name, List<Stmt> statements, int first, Map<Integer, List<Stmt>> added) {
        Stmt statement = statements.get(first);
        if (declares(statement, name)) return;
        Location at = statement.at();
        for (int i = first; i < statements.size(); i++) {
            if (name instanceof Array && isDeclaredInLoop(statements.get(i), name)) {
                throw Problem.CONSTRUCT.at(
                        at, "an array that is made in a loop and used after it", "Make it before the loop");
            }
            if (Code.contains(
                    statements.subList(i, i + 1), inner -> declaredBy(inner).orElse(null) == name)) {
                statements.set(
                        i, Code.mapBodies(statements.get(i), body -> Code.rewrite(body, inner -> demote(inner, name))));
            }
        }
        if (statement instanceof Stmt.Assign assign && assign.variable() == name) {
            statements.set(first, new Stmt.Declare(at, assign.variable(), assign.value()));
            return;
        }
        added.computeIfAbsent(first, unused -> new ArrayList<>())
                .add(
                        name instanceof Variable variable
                                ? new Stmt.Declare(at, variable, Constant.zero(variable.type()))
                                : new Stmt.DeclareArray(at, (Array) name));
    }

    /** A region is no scope, unless the guard may put a condition around it. */
    private static boolean declares(Stmt statement, Object name) {
        if (statement instanceof Stmt.Region region && !region.isWrite()) {
            return region.body().stream().anyMatch(inner -> declares(inner, name));
        }
        return declaredBy(statement).orElse(null) == name;
    }

    private static boolean isDeclaredInLoop(Stmt statement, Object name) {
        return Code.all(List.of(statement), Stmt.Loop.class).stream()
                .anyMatch(loop ->
                        Code.contains(loop.body(), inner -> declaredBy(inner).orElse(null) == name));
    }

    private static List<Stmt> demote(Stmt statement, Object name) {
        if (declaredBy(statement).orElse(null) != name) return List.of(statement);
        if (!(statement instanceof Stmt.Definition definition)) return List.of();
        Variable variable = definition.variable();
        if (statement instanceof Stmt.Declare declare)
            return List.of(new Stmt.Assign(declare.at(), variable, declare.value()));
        Variable inner = new Variable(variable.name(), variable.type());
        return List.of(definition.defining(inner), new Stmt.Assign(statement.at(), variable, inner));
    }

    private static Optional<Object> declaredBy(Stmt statement) {
        if (statement instanceof Stmt.Definition definition) return Optional.of(definition.variable());
        return statement instanceof Stmt.DeclareArray array ? Optional.of(array.array()) : Optional.empty();
    }

    /** {@return the method's names in the statement itself, not counting its bodies} */
    private Set<Object> mentions(Stmt statement) {
        Set<Object> names = new LinkedHashSet<>();
        declaredBy(statement).ifPresent(names::add);
        if (statement instanceof Stmt.Assign assign) names.add(assign.variable());
        if (statement instanceof Stmt.Write write) addNames(write.array(), names);
        statement.operands().forEach(operand -> addNames(operand, names));
        names.retainAll(own);
        return names;
    }

    private void addNames(Value value, Set<Object> names) {
        value.parts().forEach(part -> addNames(part, names));
        if (value.exact() instanceof Value.Struct record) record.fields().forEach(field -> addNames(field, names));
        if (value instanceof Value.View view && references.isPlaceholder(view.array())) {
            addNames(view.array(), names);
            addNames(view.offset(), names);
            view.shape().forEach(length -> addNames(length, names));
        }
    }

    private void addNames(Array array, Set<Object> names) {
        names.add(array);
        names.addAll(references.hiddenIn(array));
    }

    private void addNames(Expr expr, Set<Object> names) {
        expr.forEach(part -> {
            if (part instanceof Variable) names.add(part);
            if (part instanceof Expr.Load load) addNames(load.array(), names);
        });
    }

    private static void addOutsideLoops(List<Stmt> code, Set<Object> names) {
        for (Stmt statement : code) {
            declaredBy(statement).ifPresent(names::add);
            if (!(statement instanceof Stmt.Loop)) statement.bodies().forEach(body -> addOutsideLoops(body, names));
        }
    }
}
