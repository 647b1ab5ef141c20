package dev.kernelsmith.processor.optimise.checks;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.optimise.analysis.Lookahead;
import dev.kernelsmith.processor.optimise.analysis.Polynomial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Finds fewer conditions that all hold exactly if all of some checks do, since most indices lie between others. */
final class DecisiveTests {
    /** Keeps the distance between two indices from wrapping around. */
    private static final int LARGEST_OFFSET = 1 << 20;

    /** With fewer sums, the tests of their extremes cost as much as their own. */
    private static final int FEWEST_SUMS = 24;

    private final Lookahead start;
    private final Location at;
    private final List<Stmt> out;
    private final List<Expr> conditions = new ArrayList<>();

    private DecisiveTests(Lookahead start, Location at, List<Stmt> out) {
        this.start = start;
        this.at = at;
        this.out = out;
    }

    /** @param out takes the declarations that the conditions need */
    static List<Expr> of(List<Stmt.Check> checks, Lookahead start, List<Stmt> out) {
        DecisiveTests tests = new DecisiveTests(start, checks.get(0).at(), out);
        Map<Expr, List<Expr>> indices = new LinkedHashMap<>();
        for (Stmt.Check check : checks) {
            Expr holds = check.holds();
            if (holds.is(Op.UNSIGNED_LESS) && isLength(holds.operand(1)))
                indices.computeIfAbsent(holds.operand(1), length -> new ArrayList<>())
                        .add(holds.operand(0));
            else tests.conditions.add(holds);
        }
        indices.forEach((length, all) -> tests.testSums(tests.endsOfRuns(all), length));
        return tests.conditions;
    }

    private static boolean isLength(Expr value) {
        return value instanceof Input.Length
                || (value instanceof Constant length && length.type() == Type.INT && length.bits() >= 0);
    }

    /** {@return of the indices that differ by constants, the first and the last} */
    private List<Expr> endsOfRuns(List<Expr> indices) {
        List<Expr> ends = new ArrayList<>();
        Map<Map<Long, Integer>, NavigableMap<Integer, Expr>> runs = new LinkedHashMap<>();
        for (Expr index : indices) {
            Polynomial sum = start.polynomial(index);
            if (Math.abs((long) sum.constant()) > LARGEST_OFFSET) ends.add(index);
            else runs.computeIfAbsent(sum.terms(), terms -> new TreeMap<>()).put(sum.constant(), index);
        }
        for (NavigableMap<Integer, Expr> run : runs.values()) {
            ends.add(run.firstEntry().getValue());
            if (run.size() > 1) ends.add(run.lastEntry().getValue());
        }
        return ends;
    }

    /** Looks for the sums of each of some rows with each of some columns, as under a filter whose edges repeat. */
    private void testSums(List<Expr> indices, Expr length) {
        Map<Polynomial, Map<Polynomial, Expr>> rows = new LinkedHashMap<>();
        for (Expr index : indices) {
            Expr sum = start.definition(index);
            if (sum.is(Op.ADD))
                rows.computeIfAbsent(start.polynomial(sum.operand(0)), row -> new LinkedHashMap<>())
                        .put(start.polynomial(sum.operand(1)), index);
            else conditions.add(Exprs.within(index, length));
        }
        Map<Set<Polynomial>, List<Map<Polynomial, Expr>>> tables = new LinkedHashMap<>();
        for (Map<Polynomial, Expr> row : rows.values())
            tables.computeIfAbsent(row.keySet(), columns -> new ArrayList<>()).add(row);
        tables.forEach((columns, table) -> {
            if (Math.min(columns.size(), table.size()) > 2 && columns.size() * table.size() >= FEWEST_SUMS)
                testTable(table, columns.iterator().next(), length);
            else table.forEach(row -> row.values().forEach(index -> conditions.add(Exprs.within(index, length))));
        });
    }

    /** Once the first row and the first column are inside the array, no sum is far enough outside to wrap around into it. */
    private void testTable(List<Map<Polynomial, Expr>> table, Polynomial firstColumn, Expr length) {
        List<Expr> across = List.copyOf(table.get(0).values());
        List<Expr> down = table.stream()
                .map(row -> Objects.requireNonNull(row.get(firstColumn)))
                .toList();
        for (Op extreme : List.of(Op.MIN, Op.MAX)) {
            Expr inRow = extreme(extreme, across);
            Expr inColumn = extreme(extreme, down);
            for (Expr index : List.of(inRow, inColumn, Exprs.subtract(Exprs.add(inRow, inColumn), down.get(0))))
                conditions.add(Exprs.within(index, length));
        }
    }

    private Expr extreme(Op op, List<Expr> indices) {
        Expr found = indices.get(0);
        for (Expr index : indices.subList(1, indices.size()))
            found = Code.declare(out, at, "extreme", Exprs.of(op, found, index));
        return found;
    }
}
