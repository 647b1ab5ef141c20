package dev.kernelsmith.processor.optimise.vectors;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.analysis.Offset;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes indices apart, through the variables that hold their parts. */
final class Sums {
    private static final int DEEPEST = 8;

    private final Map<Variable, Expr> definitions;

    Sums(List<Stmt> code) {
        definitions = Code.definitions(code);
        Set<Variable> mutable = Code.assigned(code);
        definitions.values().removeIf(value -> !Offset.isStable(value, mutable));
    }

    /** Takes the constants out of sums and multiples, so that neighbours have the same base. The amount wraps around. */
    Offset split(Expr value) {
        return split(value, DEEPEST);
    }

    private Offset split(Expr value, int depth) {
        if (value instanceof Constant known) return new Offset(Constant.ZERO, known.bits());
        Expr defined = definitions.getOrDefault(value, value);
        if (depth == 0 || defined.operands().size() != 2) return new Offset(value, 0);
        Expr a = defined.operand(0);
        Expr b = defined.operand(1);
        if (defined.is(Op.ADD) || defined.is(Op.SUBTRACT)) {
            Offset first = split(a, depth - 1);
            Offset second = split(b, depth - 1);
            return new Offset(
                    defined.with(List.of(first.base(), second.base())),
                    first.amount() + (defined.is(Op.ADD) ? second.amount() : -second.amount()));
        }
        if (defined.is(Op.SHIFT_LEFT) && b instanceof Constant count) return scaled(a, 1 << count.intValue(), depth);
        if (defined.is(Op.MULTIPLY) && b instanceof Constant factor) return scaled(a, factor.intValue(), depth);
        if (defined.is(Op.MULTIPLY) && a instanceof Constant factor) return scaled(b, factor.intValue(), depth);
        return new Offset(value, 0);
    }

    private Offset scaled(Expr value, int factor, int depth) {
        Offset parts = split(value, depth - 1);
        return new Offset(Exprs.multiply(parts.base(), Constant.of(factor)), parts.amount() * factor);
    }
}
