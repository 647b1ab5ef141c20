package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.OrderKeys;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.List;

/** A sum, minimum or maximum of numbers. Floats are compared by their {@link OrderKeys}. */
record FixedCombination(Location at, GroupOp op, Type type) implements Combination {
    private boolean hasKeys() {
        return op != GroupOp.SUM && type.isFloating();
    }

    @Override
    public List<Expr> empty() {
        return List.of(ReductionBatches.neutral(op, hasKeys() ? type.bitsType() : type));
    }

    @Override
    public List<Expr> totalOf(List<Expr> value) {
        return hasKeys() ? List.of(OrderKeys.of(op, value.get(0))) : value;
    }

    @Override
    public List<? extends Expr> valueOf(List<Variable> total) {
        return hasKeys() ? List.of(OrderKeys.value(total.get(0), type)) : total;
    }

    @Override
    public void add(Steps steps, List<Variable> total, List<? extends Expr> other) {
        steps.assign(total.get(0), ReductionBatches.combine(op, total.get(0), other.get(0)));
    }

    @Override
    public void addAcrossWorkgroup(Steps steps, List<Variable> total) {
        Variable all = new Variable("all", total.get(0).type());
        steps.add(new Stmt.Collective(at, all, "", false, op, List.of(total.get(0))));
        steps.assign(total.get(0), all);
    }

    @Override
    public int partsAtOnce() {
        return 4;
    }
}
