package dev.kernelsmith.processor.check;

import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The variance of expressions. The JVM device applies the same rules to bytecode, and the two must agree. */
final class Variances {
    private final Set<Array> written;

    Variances(Set<Array> written) {
        this.written = written;
    }

    Variance of(Expr expr, Function<Variable, Variance> variables) {
        if (expr instanceof Variable variable) return variables.apply(variable);
        if (expr instanceof Input input) return of(input);
        List<Variance> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) operands.add(of(operand, variables));
        Variance sum = operands.stream().reduce(Variance.UNIFORM, Variance::plus);
        if (expr instanceof Expr.Load load) {
            return Variance.uniformIf(sum.isUniform() && load.array().isBuffer() && !written.contains(load.array()));
        }
        if (sum.isUniform() || !(expr instanceof Expr.Apply apply) || expr.type() != Type.INT) {
            return Variance.uniformIf(sum.isUniform());
        }
        return switch (apply.op()) {
            case ADD, SUBTRACT, NEGATE -> sum;
            case MULTIPLY -> operands.contains(Variance.UNIFORM) ? sum : Variance.VARYING;
            case SHIFT_LEFT -> operands.get(1).isUniform() ? sum : Variance.VARYING;
            case SELECT -> operands.get(0).isUniform() ? operands.get(1).join(operands.get(2)) : Variance.VARYING;
            default -> Variance.VARYING;
        };
    }

    private static Variance of(Input input) {
        return switch (input.origin()) {
            case ID -> {
                Input.Id id = (Input.Id) input;
                yield id.kind() == IdKind.GLOBAL_ID
                        ? Variance.linear(id.axis())
                        : Variance.uniformIf(id.kind() != IdKind.LOCAL_ID);
            }
            case PLACE -> Variance.uniformIf(input == Input.Place.SUBGROUP_SIZE);
            case ARGUMENT,
                    LENGTH,
                    START,
                    ASSERTIONS_ENABLED,
                    MISROUNDS_DOUBLES,
                    LIBRARY_CHOICE,
                    TENSOR_CORES,
                    TILE_ARRAY,
                    RECIPROCAL -> Variance.UNIFORM;
        };
    }
}
