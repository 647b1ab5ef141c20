package dev.kernelsmith.processor.optimise.vectors;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import dev.kernelsmith.processor.optimise.analysis.Residues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the arrays that are mostly used a few aligned neighbours at a time, and gives those accesses a {@code LANE} index.
 * Such an array is declared as one of vectors, and the driver then moves them with one instruction. Four bytes or shorts
 * become whole words.
 */
public final class Vectorisation {
    /** An index is taken apart to this depth. */
    private static final int DEEPEST = 8;

    /** An access in a loop counts as this many outside it. */
    private static final int LOOP_WEIGHT = 8;

    /** By the lanes of a vector. */
    private final Map<Integer, Residues> residues = new HashMap<>();

    private final List<Stmt> code;
    private final Map<Variable, Expr> definitions;

    /** For each array, the weight of its accesses to each lane, and to unknown ones. */
    private final Map<Array, Map<Integer, Double>> accesses = new HashMap<>();

    private Vectorisation(List<Stmt> code) {
        this.code = code;
        definitions = Code.definitions(code);
        Set<Variable> mutable = Code.assigned(code);
        definitions.values().removeIf(value -> !Offset.isStable(value, mutable));
    }

    public static Optional<List<Stmt>> apply(List<Stmt> original) {
        List<Stmt> code = Counters.align(original);
        Vectorisation pass = new Vectorisation(code);
        pass.note(code, 1);
        for (Stmt.Atomic atomic : Code.all(code, Stmt.Atomic.class)) pass.accesses.remove(atomic.array());
        pass.accesses.entrySet().removeIf(entry -> !gains(entry.getKey().lanes(), entry.getValue()));
        if (pass.accesses.isEmpty()) return Optional.empty();
        List<Stmt> loading = Code.rewriteExprs(
                code,
                part -> part instanceof Expr.Load load
                        ? load.movedTo(load.array(), pass.lane(load.array(), load.index()))
                        : part);
        return Optional.of(StoreGathering.apply(Code.rewrite(
                loading,
                statement -> List.of(
                        statement instanceof Stmt.Store s
                                ? s.movedTo(s.array(), pass.lane(s.array(), s.index()), s.value())
                                : statement))));
    }

    private void note(List<Stmt> part, double weight) {
        for (Stmt statement : part) {
            if (statement instanceof Stmt.Store store) note(store.array(), store.index(), weight);
            for (Expr operand : statement.operands()) {
                operand.forEach(inner -> {
                    if (inner instanceof Expr.Load load) note(load.array(), load.index(), weight);
                });
            }
            if (statement instanceof Stmt.Loop loop)
                note(loop.body(), loop.label().kind() == Label.Kind.RARE ? 0 : weight * LOOP_WEIGHT);
            else statement.bodies().forEach(body -> note(body, weight));
        }
    }

    private void note(Array array, Expr index, double weight) {
        if (array.space() == Array.Space.LOCAL || (array.element().bytes() < Integer.BYTES && !array.isPacked()))
            return;
        accesses.computeIfAbsent(array, key -> new HashMap<>()).merge(residue(array, index), weight, Double::sum);
    }

    private int residue(Array array, Expr index) {
        return residues.computeIfAbsent(array.lanes(), lanes -> new Residues(code, lanes))
                .of(index);
    }

    /** {@return whether half of the accesses may make up whole vectors} */
    private static boolean gains(int lanes, Map<Integer, Double> weights) {
        double rarest = IntStream.range(0, lanes)
                .mapToDouble(lane -> weights.getOrDefault(lane, 0.0))
                .min()
                .orElse(0);
        return rarest > 0
                && 2 * lanes * rarest
                        >= weights.values().stream().mapToDouble(each -> each).sum();
    }

    private Expr lane(Array array, Expr index) {
        if (!accesses.containsKey(array)) return index;
        int lane = residue(array, index);
        Expr start = lane == Residues.UNKNOWN ? index : less(split(index, DEEPEST), lane);
        Expr vector = Exprs.of(Op.SHIFT_RIGHT, start, Constant.of(Integer.numberOfTrailingZeros(array.lanes())));
        return Exprs.of(
                Op.LANE,
                vector,
                lane == Residues.UNKNOWN ? Exprs.and(index, Constant.of(array.lanes() - 1)) : Constant.of(lane));
    }

    private static Expr less(Offset index, int lane) {
        return Exprs.add(index.base(), (int) index.amount() - lane);
    }

    /** Takes the constants out of sums and multiples, so that neighbours have the same base. The amount wraps around. */
    private Offset split(Expr value, int depth) {
        if (value instanceof Constant known) return new Offset(Constant.ZERO, known.bits());
        Expr defined = definitions.getOrDefault(value, value);
        if (depth == 0 || defined.operands().size() != 2) return new Offset(value, 0);
        Expr a = defined.operand(0);
        Expr b = defined.operand(1);
        if (defined.is(Op.ADD) || defined.is(Op.SUBTRACT)) {
            Offset first = split(a, depth - 1);
            Offset second = split(b, depth - 1);
            return new Offset(
                    defined.with(List.of(first.base(), second.base())),
                    first.amount() + (defined.is(Op.ADD) ? second.amount() : -second.amount()));
        }
        if (defined.is(Op.SHIFT_LEFT) && b instanceof Constant count) return scaled(a, 1 << count.intValue(), depth);
        if (defined.is(Op.MULTIPLY) && b instanceof Constant factor) return scaled(a, factor.intValue(), depth);
        if (defined.is(Op.MULTIPLY) && a instanceof Constant factor) return scaled(b, factor.intValue(), depth);
        return new Offset(value, 0);
    }

    private Offset scaled(Expr value, int factor, int depth) {
        Offset parts = split(value, depth - 1);
        return new Offset(Exprs.multiply(parts.base(), Constant.of(factor)), parts.amount() * factor);
    }
}
