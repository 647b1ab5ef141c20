package dev.kernelsmith.processor.optimise.values;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Invariance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a repeated load or library call only once, as long as nothing in between can change it. Drivers merge repeated
 * arithmetic themselves, but not calls with branches in them, or loads on both sides of a store.
 */
public final class Reuse {
    private static final int MOST_AVAILABLE = 128;

    private final Map<Expr, Integer> occurrences = new HashMap<>();

    /** The variable that each unchanging copy was made from. */
    private final Map<Variable, Expr> sources;

    /** What is available at each break, by its label. */
    private final Map<Label, List<Map<Expr, Variable>>> atBreaks = new HashMap<>();

    private Reuse(List<Stmt> code) {
        sources = Code.definitions(code);
        sources.values().removeIf(value -> !(value instanceof Variable));
    }

    public static List<Stmt> apply(List<Stmt> code) {
        Reuse pass = new Reuse(code);
        Code.forEachExpr(code, part -> {
            if (part.isCostly()) pass.occurrences.merge(pass.withoutCopies(part), 1, Integer::sum);
        });
        pass.occurrences.values().removeIf(count -> count == 1);
        return pass.occurrences.isEmpty() ? code : pass.rewrite(code, new LinkedHashMap<>());
    }

    private List<Stmt> rewrite(List<Stmt> code, Map<Expr, Variable> available) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt original : code) {
            Stmt statement = Code.mapOperands(original, operand -> reuse(operand, original.at(), available, out));
            if (statement instanceof Stmt.Loop) forget(statement, available);
            Stmt rewritten = Code.mapBodies(statement, body -> rewrite(body, new LinkedHashMap<>(available)));
            forget(statement, available);
            out.add(rewritten instanceof Stmt.Loop loop ? keepLastLoads(loop, available, out) : rewritten);
            if (statement instanceof Stmt.Break jump)
                atBreaks.computeIfAbsent(jump.label(), label -> new ArrayList<>())
                        .add(new LinkedHashMap<>(available));
            if (statement instanceof Stmt.Declare declare && declare.value() instanceof Variable source)
                noteCopy(declare.variable(), source, available);
        }
        return out;
    }

    private Expr withoutCopies(Expr expr) {
        return sources.isEmpty() ? expr : expr.map(part -> sources.getOrDefault(part, part));
    }

    private static void noteCopy(Variable copy, Variable source, Map<Expr, Variable> available) {
        for (Map.Entry<Expr, Variable> entry : List.copyOf(available.entrySet())) {
            if (available.size() < MOST_AVAILABLE && entry.getKey().contains(source::equals))
                available.put(entry.getKey().map(part -> part.equals(source) ? copy : part), entry.getValue());
        }
    }

    /** A search is often followed by another look at the element at which it stopped. What is never used is pruned later. */
    private Stmt keepLastLoads(Stmt.Loop loop, Map<Expr, Variable> available, List<Stmt> out) {
        List<Map<Expr, Variable>> exits = atBreaks.getOrDefault(loop.label(), List.of());
        if (exits.size() != 1) return loop;
        Set<Variable> inner = Code.declared(loop.body());
        List<Stmt> leaving = new ArrayList<>();
        exits.get(0).forEach((expr, variable) -> {
            if (!(expr instanceof Expr.Load load)
                    || !load.array().isBuffer()
                    || !inner.contains(variable)
                    || expr.contains(part -> inner.contains(part)
                            || (part instanceof Expr.Load other
                                    && !other.array().isBuffer()))) return;
            Variable last = Code.declare(out, loop.at(), "last", Constant.zero(expr.type()));
            leaving.add(new Stmt.Assign(loop.at(), last, variable));
            available.put(expr, last);
        });
        return Code.mapBodies(
                loop,
                body -> Code.rewrite(
                        body,
                        statement -> statement instanceof Stmt.Break jump && jump.label() == loop.label()
                                ? Code.concat(leaving, List.of(statement))
                                : List.of(statement)));
    }

    private static void forget(Stmt statement, Map<Expr, Variable> available) {
        if (available.isEmpty() || statement instanceof Stmt.Declare || statement instanceof Stmt.Check) return;
        Invariance invariance = new Invariance(List.of(statement));
        available.keySet().removeIf(expr -> !invariance.holds(expr));
    }

    private Expr reuse(Expr expr, Location at, Map<Expr, Variable> available, List<Stmt> out) {
        Variable known = available.get(expr);
        if (known != null || expr.operands().isEmpty()) return known != null ? known : expr;
        Expr value = expr.with(expr.operands().stream()
                .map(operand -> reuse(operand, at, available, out))
                .toList());
        if (!expr.isCostly() || !occurrences.containsKey(withoutCopies(expr)) || available.size() >= MOST_AVAILABLE)
            return value;
        Variable variable = Code.declare(out, at, expr.hint(), value);
        available.put(expr, variable);
        return variable;
    }
}
