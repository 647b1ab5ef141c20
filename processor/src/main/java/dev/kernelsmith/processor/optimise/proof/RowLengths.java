package dev.kernelsmith.processor.optimise.proof;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.optimise.analysis.Residues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds the lengths of rows that must be multiples of four before neighbouring elements can be moved together. */
public final class RowLengths {
    private static final Input.Id COLUMN = new Input.Id(IdKind.GLOBAL_ID, Axis.X);

    private final Formulas formulas;
    private final boolean streams;
    private final Set<Input> lengths = new LinkedHashSet<>();
    /** The constants that loads add to each index of each array. */
    private final Map<Array, Map<Formula, Set<Long>>> neighbours = new HashMap<>();

    /** @param streams whether neighbouring invocations can share a thread, which then stores their bytes as whole words */
    RowLengths(Formulas formulas, boolean streams) {
        this.formulas = formulas;
        this.streams = streams;
    }

    /** @param passes the earlier passes of the innermost loop around the statement, if it is counted */
    void note(Stmt statement, @Nullable Formula passes, PathState here) {
        if (streams && statement instanceof Stmt.Store store && store.array().isPacked())
            note(formulas.of(store.index(), here), formulas.of(COLUMN, here), false);
        for (Expr operand : statement.operands()) {
            operand.forEach(part -> {
                if (!(part instanceof Expr.Load load) || !load.array().isBuffer()) return;
                Formula index = formulas.of(load.index(), here);
                if (passes != null) note(index, passes, true);
                noteNeighbour(load.array(), index);
            });
        }
    }

    /** A short loop along a row has been written out by now. */
    private void noteNeighbour(Array array, Formula index) {
        long amount = index.coefficient(List.of());
        Formula start = index.minus(Formula.of(amount));
        Set<Long> amounts = neighbours
                .computeIfAbsent(array, key -> new HashMap<>())
                .computeIfAbsent(start, key -> new HashSet<>());
        amounts.add(amount);
        long first = amount & -array.lanes();
        if (LongStream.range(first, first + array.lanes()).allMatch(amounts::contains)) noteStart(start);
    }

    private void note(Formula index, Formula along, boolean oneByOne) {
        long stride = index.coefficient(along.varying().get(0));
        if (stride != 0 && (!oneByOne || stride == 1)) noteStart(index.plus(along, -stride));
    }

    /** Adds as few lengths as make the index a multiple of four, but for a constant, if any do. */
    private void noteStart(Formula start) {
        Set<Input> needed = new LinkedHashSet<>(lengths);
        List<List<Unknown>> products = new ArrayList<>(start.terms().keySet());
        products.sort(Comparator.comparingInt(List::size));
        for (List<Unknown> product : products) {
            if (product.isEmpty() || start.coefficient(product) % Residues.MODULUS == 0) continue;
            List<Input> factors = product.stream()
                    .map(formulas::scalar)
                    .filter(Objects::nonNull)
                    .toList();
            if (!Collections.disjoint(factors, needed)) continue;
            // A scalar on its own is an offset, which is seldom round.
            if (factors.isEmpty() || product.size() == 1) return;
            needed.add(factors.get(0));
        }
        lengths.addAll(needed);
    }

    List<Input> lengths() {
        return List.copyOf(lengths);
    }

    /** {@return the code for lengths that are multiples of four} Clearing low bits that are zero already tells the later stages so. */
    public static List<Stmt> align(List<Stmt> code, List<Input> lengths) {
        List<Stmt> out = new ArrayList<>();
        Map<Expr, Expr> cleared = new HashMap<>();
        for (Input length : lengths) {
            Expr value = Exprs.and(length, Constant.of(-Residues.MODULUS));
            cleared.put(length, Code.declare(out, code.get(0).at(), "row_length", value));
        }
        out.addAll(Code.rewriteExprs(code, part -> part instanceof Input ? cleared.getOrDefault(part, part) : part));
        return out;
    }
}
