package dev.kernelsmith.processor.check;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A condition that may send the invocations of a workgroup different ways. */
final class Split {
    private final Location condition;
    private final Set<Variable> assigned = new HashSet<>();
    private int rejoinDepth;
    private @Nullable Location jump;

    Split(Location condition, int depth) {
        this.condition = condition;
        rejoinDepth = depth;
    }

    Location condition() {
        return condition;
    }

    /** {@return the jump by which some invocations have left the condition's statement, if any have} */
    @Nullable
    Location jump() {
        return jump;
    }

    /** {@return the variables that only some invocations have assigned since} */
    Set<Variable> assigned() {
        return assigned;
    }

    /** {@return the nesting depth of the statement at whose end the invocations are together again} */
    int rejoinDepth() {
        return rejoinDepth;
    }

    void leave(Location by, int depth) {
        if (depth >= rejoinDepth) return;
        rejoinDepth = depth;
        jump = by;
    }
}
