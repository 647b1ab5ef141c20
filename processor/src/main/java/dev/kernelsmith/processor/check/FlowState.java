package dev.kernelsmith.processor.check;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What holds at one point of a kernel.
 *
 * @param variables the variance of each variable that the kernel ever assigns
 * @param splits the conditions because of which some invocations may be elsewhere
 * @param thrown a throw, if only an invocation that has thrown gets here
 */
record FlowState(
        Map<Variable, Variance> variables,
        Set<Split> splits,
        @Nullable Location thrown) {
    FlowState() {
        this(new HashMap<>(), new LinkedHashSet<>(), null);
    }

    FlowState copy() {
        return copy(thrown);
    }

    FlowState copy(@Nullable Location lastThrow) {
        return new FlowState(new HashMap<>(variables), new LinkedHashSet<>(splits), lastThrow);
    }

    /** {@return whether it comes from a throw in the method that the statement is a part of, or is the body of} */
    boolean hasThrownIn(Stmt statement) {
        return thrown != null
                && (Objects.equals(thrown.caller(), statement.at().caller())
                        || (statement instanceof Stmt.Block && statement.at().equals(thrown.caller())));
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
