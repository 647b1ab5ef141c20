package dev.kernelsmith.processor.pipeline;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Signature;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Settles the distances between arrays, from which {@code System.arraycopy} takes its direction. */
final class ArrayStarts {
    private ArrayStarts() {}

    /** {@return the code for arrays that are either the same or apart} */
    static Routine unshifted(Routine code) {
        return change(code, part -> part.is(Op.SUBTRACT) && hasStart(part) ? Constant.ZERO : part);
    }

    /** {@return the code for shifted arrays, if that differs} Rows never overlap in part, so they need no start. */
    static Optional<Routine> shifted(Routine code, Signature signature) {
        Set<Array> flat = new HashSet<>();
        for (Signature.BufferParameter parameter : signature.parameters(Signature.BufferParameter.class)) {
            if (parameter.shape().size() == 1) flat.add(parameter.array());
        }
        Set<Array> asked = new HashSet<>();
        Routine shifted = change(code, part -> {
            if (!(part instanceof Input.Start start)) return part;
            if (!flat.contains(start.array())) return Constant.ZERO;
            asked.add(start.array());
            return start;
        });
        return asked.size() > 1 ? Optional.of(shifted) : Optional.empty();
    }

    private static Routine change(Routine code, UnaryOperator<Expr> change) {
        if (!Code.contains(code.body(), statement -> Code.evaluates(statement, Input.Start.class::isInstance)))
            return code;
        return code.with(Code.rewrite(
                code.body(),
                statement -> List.of(
                        Code.mapOperands(statement, operand -> hasStart(operand) ? operand.map(change) : operand))));
    }

    private static boolean hasStart(Expr expr) {
        return expr.contains(Input.Start.class::isInstance);
    }
}
