package dev.kernelsmith.processor.optimise.vectors;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds loads of neighbouring bytes or shorts whose alignment is unknown, and gives them a {@code RUN} index. They then share
 * their words and their shifts.
 */
public final class Runs {
    private static final int SHORTEST = 4;

    private record Start(Array array, Expr base) {}

    private final Set<Array> written;
    private final Sums sums;
    private final Map<Start, SortedSet<Integer>> amounts = new HashMap<>();

    private Runs(List<Stmt> code) {
        written = Code.written(code);
        sums = new Sums(code);
    }

    public static List<Stmt> apply(List<Stmt> original) {
        if (Code.read(original).stream().noneMatch(Array::isPacked)) return original;
        List<Stmt> code = Counters.spellOut(original);
        Runs pass = new Runs(code);
        Code.forEachExpr(code, part -> {
            if (part instanceof Expr.Load load && pass.isOpen(load)) {
                Offset index = pass.sums.split(load.index());
                pass.amounts
                        .computeIfAbsent(new Start(load.array(), index.base()), key -> new TreeSet<>())
                        .add((int) index.amount());
            }
        });
        pass.amounts
                .values()
                .removeIf(run -> run.size() < SHORTEST || 2L * run.size() <= (long) run.last() - run.first());
        return pass.amounts.isEmpty() ? original : Code.rewriteExprs(code, pass::inRun);
    }

    private boolean isOpen(Expr.Load load) {
        return load.array().isPacked()
                && !written.contains(load.array())
                && !load.index().is(Op.LANE)
                && !(load.index() instanceof Constant)
                && !load.index().contains(Expr.Load.class::isInstance);
    }

    private Expr inRun(Expr part) {
        if (!(part instanceof Expr.Load load) || !isOpen(load)) return part;
        Offset index = sums.split(load.index());
        SortedSet<Integer> run = amounts.get(new Start(load.array(), index.base()));
        if (run == null || index.base() instanceof Constant) return part;
        Expr start = Exprs.add(index.base(), run.first());
        return load.movedTo(load.array(), Exprs.of(Op.RUN, start, Constant.of((int) index.amount() - run.first())));
    }
}
