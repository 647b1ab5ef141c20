package dev.kernelsmith.processor.contract;

import dev.kernelsmith.format.Feature;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.AtomicOp;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Finds what a kernel needs that not every device has. */
final class Features {
    private Features() {}

    /**
     * {@return the features that the code and its bound arrays need, each with the first place that does}
     *
     * @param everyForm the kernel in all its forms, of which one may use a result that another drops
     */
    static Map<Feature, Location> neededBy(List<Stmt> code, List<Stmt> everyForm, List<Array> bound, Location kernel) {
        Map<Feature, Location> needed = new EnumMap<>(Feature.class);
        Set<Routine> seen = new HashSet<>();
        Code.forEach(code, statement -> scan(statement, seen, feature -> needed.putIfAbsent(feature, statement.at())));
        for (Array array : bound) of(array.element(), feature -> needed.putIfAbsent(feature, kernel));
        Set<Variable> used = Code.used(everyForm);
        for (Stmt.Atomic atomic : Code.all(everyForm, Stmt.Atomic.class)) {
            if (takes64BitsAtOnce(atomic, used)) needed.putIfAbsent(Feature.ATOMICS64, atomic.at());
        }
        return needed;
    }

    /** If nothing sees a sum of longs on the way, its two words can be added one after the other. */
    private static boolean takes64BitsAtOnce(Stmt.Atomic atomic, Set<Variable> used) {
        Type element = atomic.array().element();
        boolean isUnseenSum = element == Type.LONG && atomic.op() == AtomicOp.ADD && !used.contains(atomic.variable());
        return element.isWide() && !isUnseenSum;
    }

    private static void scan(Stmt statement, Set<Routine> seen, Consumer<Feature> found) {
        if (statement instanceof Stmt.Collective collective && collective.subgroup()) found.accept(Feature.SUBGROUPS);
        if (statement instanceof Stmt.DeclareArray declare) of(declare.array().element(), found);
        statement
                .operands()
                .forEach(operand -> operand.forEach(part -> {
                    of(part.type(), found);
                    if (part instanceof Input.Place && part != Input.Place.LOCAL_INDEX) found.accept(Feature.SUBGROUPS);
                    if (part instanceof Expr.Call call && seen.add(call.routine())) {
                        Code.forEach(call.routine().body(), inner -> scan(inner, seen, found));
                    }
                }));
    }

    /** Doubles enter and leave a kernel as their bits, which takes 64-bit integers. */
    private static void of(Type type, Consumer<Feature> found) {
        if (type == Type.DOUBLE) found.accept(Feature.F64);
        if (type.isWide()) found.accept(Feature.I64);
    }
}
