package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Copier;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Combines values by the user's method. That has no neutral value, so a total begins with whether it has any. The method
 * never gets what an invocation has computed after a fault, since it could fault again or never end.
 */
final class MethodCombination implements Combination {
    private static final Expr LOCAL = Input.Place.LOCAL_INDEX;

    private final Location at;
    private final Reduction reduction;
    private final Routine method;
    private final int invocations;
    private final Expr faulted;
    private final List<Array> rows;

    /** @param faulted whether the invocation has gone on after a fault */
    MethodCombination(Location at, Reduction reduction, Routine method, int invocations, Expr faulted) {
        this.at = at;
        this.reduction = reduction;
        this.method = method;
        this.invocations = invocations;
        this.faulted = faulted;
        rows = empty().stream()
                .map(primitive -> Array.shared("totals", primitive.type(), invocations))
                .toList();
    }

    @Override
    public List<Expr> empty() {
        return withFlag(
                Constant.FALSE, reduction.types().stream().map(Constant::zero).toList());
    }

    @Override
    public List<Expr> totalOf(List<Expr> value) {
        return withFlag(Constant.TRUE, value);
    }

    private static List<Expr> withFlag(Expr hasValue, List<? extends Expr> value) {
        return Stream.<Expr>concat(Stream.of(hasValue), value.stream()).toList();
    }

    @Override
    public List<Variable> valueOf(List<Variable> total) {
        return total.subList(1, total.size());
    }

    @Override
    public void add(Steps steps, List<Variable> total, List<? extends Expr> other) {
        steps.when(
                Exprs.and(other.get(0), Exprs.not(faulted)),
                present -> present.choose(
                        total.get(0),
                        both -> call(both, valueOf(total), other.subList(1, other.size())),
                        first -> assign(first, total, other)));
    }

    private void call(Steps steps, List<Variable> value, List<? extends Expr> other) {
        Map<Expr, Expr> arguments = new HashMap<>();
        for (int i = 0; i < value.size(); i++) {
            arguments.put(method.parameters().get(i), value.get(i));
            arguments.put(method.parameters().get(value.size() + i), other.get(i));
        }
        List<Stmt> copy = Copier.copy(Code.block(at, method.exit(), method.body()));
        reduction
                .take(Code.rewriteExprs(copy, part -> arguments.getOrDefault(part, part)), combined -> {
                    Steps keeping = new Steps(at);
                    keeping.when(Exprs.not(faulted), sound -> assign(sound, value, combined));
                    return keeping.code();
                })
                .forEach(steps::add);
    }

    private static void assign(Steps steps, List<Variable> variables, List<? extends Expr> values) {
        for (int i = 0; i < variables.size(); i++) steps.assign(variables.get(i), values.get(i));
    }

    /** Each invocation hands its total over once, in a place of its own, so a round needs only one barrier. */
    @Override
    public void addAcrossWorkgroup(Steps steps, List<Variable> total) {
        for (int left = invocations; left > 1; left = (left + 1) / 2) {
            int staying = (left + 1) / 2;
            Constant leaving = Constant.of(left / 2);
            steps.when(Exprs.within(Exprs.add(LOCAL, -staying), leaving), upper -> {
                for (int i = 0; i < rows.size(); i++) upper.store(rows.get(i), LOCAL, total.get(i));
            });
            steps.barrier(false);
            steps.when(Exprs.within(LOCAL, leaving), lower -> {
                List<Variable> other = rows.stream()
                        .map(row -> lower.declare("other", new Expr.Load(row, Exprs.add(LOCAL, staying), true)))
                        .toList();
                add(lower, total, other);
            });
        }
    }

    @Override
    public int partsAtOnce() {
        return 1;
    }
}
