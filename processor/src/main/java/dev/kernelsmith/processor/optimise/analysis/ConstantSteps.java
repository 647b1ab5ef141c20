package dev.kernelsmith.processor.optimise.analysis;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the ints that change only by having constants added. */
public final class ConstantSteps {
    private ConstantSteps() {}

    /** {@return what the code adds to each of them}, if it runs to its end */
    public static Map<Variable, Integer> in(List<Stmt> code) {
        Map<Variable, Integer> steps = new LinkedHashMap<>();
        List<Stmt> others = new ArrayList<>();
        for (Stmt statement : code) {
            if (statement instanceof Stmt.Assign assign && isStep(assign))
                steps.merge(assign.variable(), amount(assign), Integer::sum);
            else others.add(statement);
        }
        if (!steps.isEmpty()) steps.keySet().removeAll(Code.assigned(others));
        return steps;
    }

    public static boolean isStep(Stmt statement) {
        return statement instanceof Stmt.Assign assign
                && assign.variable().type() == Type.INT
                && Offset.of(assign.value(), Map.of()).base().equals(assign.variable());
    }

    public static int amount(Stmt step) {
        return (int) Offset.of(step.operands().get(0), Map.of()).amount();
    }
}
