package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Variable;
import java.util.List;

/** A way to combine what invocations return. A <em>total</em> is some primitives that stand for any number of values. */
interface Combination {
    /** {@return the total of no values} */
    List<Expr> empty();

    /** {@return the total of one value} */
    List<Expr> totalOf(List<Expr> value);

    /** {@return the value that a total stands for} */
    List<? extends Expr> valueOf(List<Variable> total);

    void add(Steps steps, List<Variable> total, List<? extends Expr> other);

    /** Leaves the whole workgroup's total in its first invocation. A barrier must come between two of these. */
    void addAcrossWorkgroup(Steps steps, List<Variable> total);

    /** {@return how many parts an invocation loads before it adds them} */
    int partsAtOnce();
}
