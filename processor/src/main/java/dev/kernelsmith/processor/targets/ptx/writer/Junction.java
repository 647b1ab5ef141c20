package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.ConstantSteps;
import dev.kernelsmith.processor.targets.ptx.code.Alignment;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import dev.kernelsmith.processor.targets.ptx.code.Instruction;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;
import dev.kernelsmith.processor.targets.ptx.values.PtxValue;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A label at which paths meet. Elsewhere a variable stands for the value that it was last given, and here each that may
 * differ gets a new register.
 *
 * <p>One register for all of a variable's life would not do. After {@code n = n - 1}, the assembler takes the address of
 * element {@code n} for that of element {@code n - 1}.
 */
final class Junction {
    private final KnownValues values;
    private final Assembly out;
    private final String label;
    private final Map<Variable, Token> registers = new LinkedHashMap<>();

    /** What holds on all the paths so far. */
    private final Map<Variable, Alignment> arriving = new HashMap<>();

    /** @param changing the code that the paths to here may run */
    private Junction(KnownValues values, String name, List<Stmt> changing, BiFunction<Type, String, Token> maker) {
        this.values = values;
        out = values.out();
        label = out.name(name);
        Set<Variable> inner = Code.declared(changing);
        for (Variable variable : Code.assigned(changing)) {
            if (!inner.contains(variable)) registers.put(variable, maker.apply(variable.type(), variable.name()));
        }
    }

    /** {@return the place after some code} */
    static Junction after(KnownValues values, String name, List<Stmt> changing) {
        return new Junction(values, name, changing, values.out()::named);
    }

    /** Writes the start of a loop. */
    static Junction startOf(KnownValues values, Stmt.Loop loop, boolean mayUnroll) {
        Junction start = new Junction(values, loop.label().name(), loop.body(), values.out()::home);
        Map<Variable, Integer> steps = ConstantSteps.in(loop.body());
        Map<Variable, Alignment> alignments = new HashMap<>();
        for (Variable variable : start.registers.keySet()) {
            Integer step = steps.get(variable);
            alignments.put(
                    variable,
                    step == null
                            ? Alignment.UNKNOWN
                            : start.value(variable).alignment().steppedBy(step));
        }
        start.prepare();
        start.out.label(start.label);
        if (!mayUnroll) start.out.add(Instruction.of(Instruction.Effect.FENCE, ".pragma \"nounroll\""));
        // Copies, since the end of a pass sets one register after another.
        start.registers.forEach((variable, register) -> {
            Token copy = start.out.compute(variable.type(), "mov." + Assembly.registerType(variable.type()), register);
            values.put(
                    variable, values.in(copy, variable.type(), alignments.getOrDefault(variable, Alignment.UNKNOWN)));
        });
        return start;
    }

    /** Comes before each jump to here. {@return the label} */
    String prepare() {
        registers.forEach((variable, register) -> {
            out.move(register, variable.type(), value(variable).token());
            arriving.merge(variable, value(variable).alignment(), Alignment::either);
        });
        return label;
    }

    /** Writes the place {@link #after} some code. */
    void write() {
        out.label(label);
        registers.forEach((variable, register) -> values.put(
                variable, values.in(register, variable.type(), arriving.getOrDefault(variable, Alignment.UNKNOWN))));
    }

    private PtxValue value(Variable variable) {
        return Objects.requireNonNull(values.get(variable));
    }
}
