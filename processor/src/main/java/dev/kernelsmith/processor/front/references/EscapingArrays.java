package dev.kernelsmith.processor.front.references;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Lets a local array outlive its block while a reference holds it. Each {@code new} has one place in memory. Before it
 * runs again, an array that is still held moves to a spare place, and its references follow. Arrays of one shape that meet in
 * references share their spares, since a read loads from every place.
 */
final class EscapingArrays {
    private final ArrayReferences all;
    private final Map<ArrayReference, Set<Array>> targets;

    /** Statements are numbered in order. By variable or local array: the number of its declaration. */
    private final Map<Object, Integer> declared = new HashMap<>();

    /** By variable: the last statement after which a use of it may still come. */
    private final Map<Variable, Integer> needed = new HashMap<>();

    private final Set<Array> madeInLoops = new HashSet<>();
    private final Set<Array> hoisted = new LinkedHashSet<>();
    private final Map<Set<Array>, List<Array>> spares = new HashMap<>();
    private int position;

    /** @param targets gains the spare places */
    EscapingArrays(ArrayReferences all, Map<ArrayReference, Set<Array>> targets) {
        this.all = all;
        this.targets = targets;
    }

    List<Stmt> keepAlive(List<Stmt> code) {
        targets.values().stream()
                .flatMap(Set::stream)
                .filter(array -> array.space() == Array.Space.LOCAL)
                .forEach(hoisted::add);
        if (hoisted.isEmpty()) return code;
        number(code, false);
        List<Stmt> body = Code.rewrite(
                code,
                statement -> statement instanceof Stmt.DeclareArray made && hoisted.contains(made.array())
                        ? renew(made.array(), made.at())
                        : List.of(statement));
        return Code.concat(
                hoisted.stream()
                        .<Stmt>map(array -> new Stmt.DeclareArray(code.get(0).at(), array))
                        .toList(),
                body);
    }

    private void number(List<Stmt> code, boolean isInLoop) {
        for (Stmt statement : code) {
            int own = ++position;
            if (statement instanceof Stmt.Definition definition) declared.put(definition.variable(), own);
            if (statement instanceof Stmt.DeclareArray made) {
                declared.put(made.array(), own);
                if (isInLoop) madeInLoops.add(made.array());
            }
            if (statement instanceof Stmt.Write write)
                all.hiddenIn(write.array()).forEach(variable -> needed.put(variable, own));
            statement
                    .operands()
                    .forEach(operand -> operand.forEach(part -> {
                        if (part instanceof Variable variable) needed.put(variable, own);
                        if (part instanceof Expr.Load load)
                            all.hiddenIn(load.array()).forEach(variable -> needed.put(variable, own));
                    }));
            boolean isLoop = statement instanceof Stmt.Loop;
            statement.bodies().forEach(body -> number(body, isInLoop || isLoop));
            // The next pass uses again what was declared before the loop.
            if (isLoop)
                needed.replaceAll(
                        (variable, last) -> last > own && declared.getOrDefault(variable, 0) < own ? position : last);
        }
    }

    /** {@return what takes the place of the array's declaration} */
    private List<Stmt> renew(Array array, Location at) {
        if (!madeInLoops.contains(array)) return List.of();
        List<ArrayReference> holders = holdersOf(Set.of(array), array);
        List<Stmt> clear = fill(array, index -> Constant.zero(array.element().computational()), at);
        return holders.isEmpty()
                ? clear
                : Code.concat(List.of(new Stmt.If(at, anyHolds(holders, array), move(array, holders, at))), clear);
    }

    /** {@return the references that may hold one of the arrays where {@code made} is made, and are still needed} */
    private List<ArrayReference> holdersOf(Set<Array> some, Array made) {
        int here = Objects.requireNonNull(declared.get(made));
        List<ArrayReference> holders = new ArrayList<>();
        targets.forEach((reference, arrays) -> {
            Variable selector = reference.selector();
            if (!Collections.disjoint(arrays, some)
                    && declared.getOrDefault(selector, here) < here
                    && needed.getOrDefault(selector, 0) >= here) holders.add(reference);
        });
        return holders;
    }

    /** {@return the arrays that share their spares with this one, and itself} */
    private Set<Array> kinOf(Array array) {
        Set<Array> kin = new HashSet<>(Set.of(array));
        for (int known = 0; known < kin.size(); ) {
            known = kin.size();
            for (Set<Array> arrays : targets.values()) {
                if (Collections.disjoint(arrays, kin)) continue;
                arrays.stream()
                        .filter(other -> madeInLoops.contains(other)
                                && other.element() == array.element()
                                && other.fixedLength() == array.fixedLength())
                        .forEach(kin::add);
            }
        }
        return kin;
    }

    /** One of the references that may hold a spare has the array instead, so of as many spares, one is free. */
    private List<Stmt> move(Array array, List<ArrayReference> holders, Location at) {
        Set<Array> kin = kinOf(array);
        List<ArrayReference> rivals = holdersOf(kin, array);
        List<Array> shared = spares.computeIfAbsent(kin, key -> new ArrayList<>());
        while (shared.size() < rivals.size())
            shared.add(Array.local(array.name(), array.element(), array.fixedLength()));
        List<Stmt> choice = List.of();
        for (Array spare : shared.subList(0, rivals.size())) {
            hoisted.add(spare);
            targets.values().stream().filter(arrays -> arrays.contains(array)).forEach(arrays -> arrays.add(spare));
            List<Stmt> arm = new ArrayList<>(fill(spare, index -> new Expr.Load(array, index, true), at));
            for (ArrayReference holder : holders)
                arm.add(new Stmt.Assign(
                        at,
                        holder.selector(),
                        Exprs.select(all.holds(holder, array), all.numberOf(spare), holder.selector())));
            choice = choice.isEmpty() ? arm : List.of(new Stmt.If(at, anyHolds(rivals, spare), choice, arm));
        }
        return choice;
    }

    private Expr anyHolds(List<ArrayReference> holders, Array array) {
        return holders.stream()
                .map(holder -> all.holds(holder, array))
                .reduce(Constant.FALSE, (a, b) -> Exprs.of(Op.OR, a, b));
    }

    private static List<Stmt> fill(Array array, UnaryOperator<Expr> element, Location at) {
        Variable index = new Variable("index", Type.INT);
        Label end = new Label("loop");
        return List.of(
                new Stmt.Declare(at, index, Constant.ZERO),
                new Stmt.Loop(
                        at,
                        end,
                        List.of(
                                Code.breakIf(at, Exprs.of(Op.GREATER_OR_EQUAL, index, array.length()), end),
                                new Stmt.Store(at, array, index, element.apply(index), true),
                                new Stmt.Assign(at, index, Exprs.add(index, 1)))));
    }
}
