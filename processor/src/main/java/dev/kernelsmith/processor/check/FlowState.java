package dev.kernelsmith.processor.check;

import dev.kernelsmith.processor.ir.Variable;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * What holds at one point of a kernel.
 *
 * @param variables the variance of each variable that the kernel ever assigns
 * @param splits the conditions because of which some invocations may be elsewhere
 * @param hasThrown whether only an invocation that has thrown gets here
 */
record FlowState(Map<Variable, Variance> variables, Set<Split> splits, boolean hasThrown) {
    FlowState() {
        this(new HashMap<>(), new LinkedHashSet<>(), false);
    }

    FlowState copy() {
        return copy(hasThrown);
    }

    FlowState copy(boolean thrown) {
        return new FlowState(new HashMap<>(variables), new LinkedHashSet<>(splits), thrown);
    }

    /** Adds another way to reach this point. A variable that only one way has is out of scope. */
    void join(FlowState other) {
        variables.keySet().retainAll(other.variables.keySet());
        variables.replaceAll((variable, variance) -> variance.join(other.variables.getOrDefault(variable, variance)));
        splits.addAll(other.splits);
    }

    void vary(Set<Variable> changed) {
        for (Variable variable : changed) variables.replace(variable, Variance.VARYING);
    }
}
