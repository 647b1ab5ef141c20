package dev.kernelsmith.processor.optimise.vectors;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the stores to all the places of a vector next to each other, where they are written as one. */
public final class StoreGathering {
    private StoreGathering() {}

    static List<Stmt> apply(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : code) out.add(Code.mapBodies(statement, StoreGathering::apply));
        for (int start = 0; start < out.size(); start++) {
            if (!(out.get(start) instanceof Stmt.Store first) || !first.index().is(Op.LANE)) continue;
            int end = start + 1;
            while (end < out.size() && canPass(out.get(end), first.array())) end++;
            List<Stmt> stretch = out.subList(start, end);
            List<Stmt> gathered = gather(stretch, first.array());
            if (gathered == null) continue;
            stretch.clear();
            stretch.addAll(gathered);
            start += gathered.size() - 1;
        }
        return out;
    }

    /** {@return the stores from this position on, if they fill one vector from variables; else none} */
    public static List<Stmt.Store> wholeVector(List<Stmt> code, int start) {
        if (!(code.get(start) instanceof Stmt.Store first)
                || !first.index().is(Op.LANE)
                || start + first.array().lanes() > code.size()) return List.of();
        List<Stmt.Store> stores = new ArrayList<>();
        for (int lane = 0; lane < first.array().lanes(); lane++) {
            Expr index = Exprs.of(Op.LANE, first.index().operand(0), Constant.of(lane));
            if (!(code.get(start + lane) instanceof Stmt.Store store)
                    || store.array() != first.array()
                    || !store.index().equals(index)
                    || Code.evaluates(store, Expr.Load.class::isInstance)) return List.of();
            stores.add(store);
        }
        return stores;
    }

    /** {@return whether the code stores to a part of a vector that is not packed into words} */
    public static boolean leavesParts(List<Stmt> code) {
        int next = 0;
        while (next < code.size()) {
            Stmt statement = code.get(next);
            int whole = wholeVector(code, next).size();
            if (whole == 0
                    && statement instanceof Stmt.Store store
                    && store.index().is(Op.LANE)
                    && !store.array().isPacked()) return true;
            if (statement.bodies().stream().anyMatch(StoreGathering::leavesParts)) return true;
            next += Math.max(1, whole);
        }
        return false;
    }

    private static boolean canPass(Stmt statement, Array array) {
        List<Stmt> code = List.of(statement);
        return !Code.cooperates(code)
                && !Code.contains(code, Stmt.Atomic.class::isInstance)
                && Code.escapes(code).isEmpty()
                && !Code.read(code).contains(array)
                && (statement instanceof Stmt.Store || !Code.written(code).contains(array));
    }

    /**
     * {@return null unless all stores to the array make up whole vectors} Where two vectors may be the same one, each lane
     * must take them in the same order.
     */
    private static @Nullable List<Stmt> gather(List<Stmt> stretch, Array array) {
        Set<Variable> assigned = Code.assigned(stretch);
        boolean areApart = stretch.stream()
                        .filter(statement -> statement instanceof Stmt.Store store && store.array() == array)
                        .map(store -> base(((Stmt.Store) store).index().operand(0)))
                        .distinct()
                        .count()
                == 1;
        Map<Expr, List<Deque<Stmt.Store>>> waiting = new HashMap<>();
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : stretch) {
            if (!(statement instanceof Stmt.Store store) || store.array() != array) {
                out.add(statement);
                continue;
            }
            if (!(store.index().operand(1) instanceof Constant lane) || !Offset.isStable(store.index(), assigned))
                return null;
            Variable value = Code.declare(out, store.at(), "lane", store.value());
            List<Deque<Stmt.Store>> lanes = waiting.computeIfAbsent(
                    areApart ? store.index().operand(0) : Constant.ZERO,
                    vector -> Stream.<Deque<Stmt.Store>>generate(ArrayDeque::new)
                            .limit(array.lanes())
                            .toList());
            lanes.get(lane.intValue()).add(store.movedTo(array, store.index(), value));
            if (lanes.stream().anyMatch(Deque::isEmpty)) continue;
            List<Stmt.Store> whole = lanes.stream().map(Deque::remove).toList();
            if (whole.stream().map(each -> each.index().operand(0)).distinct().count() > 1) return null;
            out.addAll(whole);
        }
        return waiting.values().stream().flatMap(List::stream).allMatch(Deque::isEmpty) ? out : null;
    }

    /** Vectors with one base differ by a constant. */
    private static Expr base(Expr vector) {
        return vector.is(Op.SHIFT_RIGHT)
                ? Offset.of(vector.operand(0), Map.of()).base()
                : vector;
    }
}
