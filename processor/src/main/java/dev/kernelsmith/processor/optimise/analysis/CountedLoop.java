package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A loop that begins by comparing a counter with a fixed bound, and changes the counter by a fixed step.
 *
 * @param test {@code LESS} or {@code LESS_OR_EQUAL} if it counts up, else {@code GREATER} or {@code GREATER_OR_EQUAL}
 * @param steps what each pass adds to the counter and to every other int that changes evenly
 * @param rest the body without the counter's test
 */
public record CountedLoop(Variable counter, Op test, Expr bound, Map<Variable, Expr> steps, List<Stmt> rest) {
    public static @Nullable CountedLoop of(Stmt.Loop loop) {
        if (loop.body().isEmpty()
                || !(loop.body().get(0) instanceof Stmt.If exit)
                || !exit.otherwise().isEmpty()
                || exit.then().size() != 1
                || !(exit.then().get(0) instanceof Stmt.Break jump && jump.label() == loop.label())) {
            return null;
        }
        Invariance invariance = new Invariance(loop.body());
        Map<Variable, Expr> steps = steps(loop, invariance);
        List<Expr> conditions = Conditions.conjuncts(Exprs.not(exit.condition()));
        for (int i = 0; i < conditions.size(); i++) {
            for (Expr.Apply test : Conditions.orderings(conditions.get(i))) {
                if (!(test.operand(0) instanceof Variable counter) || !steps.containsKey(counter)) continue;
                if (!invariance.holds(test.operand(1))) continue;
                List<Expr> others = new ArrayList<>(conditions);
                others.remove(i);
                List<Stmt> rest =
                        new ArrayList<>(loop.body().subList(1, loop.body().size()));
                others.stream()
                        .reduce(Exprs::and)
                        .ifPresent(goesOn -> rest.add(0, Code.breakIf(exit.at(), Exprs.not(goesOn), loop.label())));
                return new CountedLoop(counter, test.op(), test.operand(1), steps, rest);
            }
        }
        return null;
    }

    private static Map<Variable, Expr> steps(Stmt.Loop loop, Invariance invariance) {
        Map<Variable, Long> assignments = Code.all(loop.body(), Stmt.Assign.class).stream()
                .collect(Collectors.groupingBy(Stmt.Assign::variable, Collectors.counting()));
        assignments.keySet().removeAll(Code.declared(loop.body()));
        Map<Variable, Expr> steps = new HashMap<>();
        for (Stmt statement : loop.body()) {
            if (!(statement instanceof Stmt.Assign assign) || assignments.getOrDefault(assign.variable(), 0L) != 1)
                continue;
            Expr value = assign.value();
            if (value.type() != Type.INT || !(value.is(Op.ADD) || value.is(Op.SUBTRACT))) continue;
            if (!value.operand(0).equals(assign.variable()) || !invariance.holds(value.operand(1))) continue;
            steps.put(assign.variable(), value.is(Op.ADD) ? value.operand(1) : Exprs.of(Op.NEGATE, value.operand(1)));
        }
        return steps;
    }

    /** {@return the variables that hold the counter's value of the pass before}, as {@code j} does in {@code j = i++} */
    public List<Variable> followers() {
        Set<Expr> copies = new HashSet<>(Set.of(counter));
        List<Variable> assigned = Code.all(rest, Stmt.Assign.class).stream()
                .map(Stmt.Assign::variable)
                .toList();
        List<Variable> followers = new ArrayList<>();
        for (Stmt statement : rest) {
            Variable target = Code.target(statement);
            if (counter.equals(target)) copies.remove(counter);
            else if (statement instanceof Stmt.Declare copy
                    && copies.contains(copy.value())
                    && !assigned.contains(target)) copies.add(target);
            else if (statement instanceof Stmt.Assign copy
                    && copies.contains(copy.value())
                    && Collections.frequency(assigned, target) == 1) followers.add(copy.variable());
        }
        followers.removeAll(Code.declared(rest));
        return followers;
    }

    public boolean countsUp() {
        return test == Op.LESS || test == Op.LESS_OR_EQUAL;
    }

    public boolean isStrict() {
        return test == Op.LESS || test == Op.GREATER;
    }

    public Expr step() {
        return Objects.requireNonNull(steps.get(counter));
    }
}
