package dev.kernelsmith.processor.optimise.vectors;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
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
    /** An access in a loop counts as this many outside it. */
    private static final int LOOP_WEIGHT = 8;

    /** By the lanes of a vector. */
    private final Map<Integer, Residues> residues = new HashMap<>();

    private final List<Stmt> code;
    private final Sums sums;

    /** For each array, the weight of its accesses to each lane, and to unknown ones. */
    private final Map<Array, Map<Integer, Double>> accesses = new HashMap<>();

    private Vectorisation(List<Stmt> code) {
        this.code = code;
        sums = new Sums(code);
    }

    public static Optional<List<Stmt>> apply(List<Stmt> original) {
        List<Stmt> code = Counters.align(original);
        Vectorisation pass = new Vectorisation(code);
        pass.note(code, 1);
        for (Stmt.Atomic atomic : Code.all(code, Stmt.Atomic.class)) pass.accesses.remove(atomic.array());
        Set<Array> written = Code.written(code);
        pass.accesses.entrySet().removeIf(entry -> !gains(entry.getKey(), entry.getValue(), written));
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

    /** {@return whether half of the accesses may make up whole vectors} A load may leave one of four elements unused. */
    private static boolean gains(Array array, Map<Integer, Double> weights, Set<Array> written) {
        int unused = array.lanes() == Residues.MODULUS && !written.contains(array) ? 1 : 0;
        double rarest = IntStream.range(0, array.lanes())
                .mapToDouble(lane -> weights.getOrDefault(lane, 0.0))
                .sorted()
                .skip(unused)
                .findFirst()
                .orElse(0);
        return rarest > 0
                && 2 * array.lanes() * rarest
                        >= weights.values().stream().mapToDouble(each -> each).sum();
    }

    private Expr lane(Array array, Expr index) {
        if (!accesses.containsKey(array)) return index;
        int lane = residue(array, index);
        Expr start = lane == Residues.UNKNOWN ? index : less(sums.split(index), lane);
        Expr vector = Exprs.of(Op.SHIFT_RIGHT, start, Constant.of(Integer.numberOfTrailingZeros(array.lanes())));
        return Exprs.of(
                Op.LANE,
                vector,
                lane == Residues.UNKNOWN ? Exprs.and(index, Constant.of(array.lanes() - 1)) : Constant.of(lane));
    }

    private static Expr less(Offset index, int lane) {
        return Exprs.add(index.base(), (int) index.amount() - lane);
    }
}
