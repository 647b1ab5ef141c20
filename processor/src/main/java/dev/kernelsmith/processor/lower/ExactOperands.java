package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Hides more operands of a kernel with {@code exactFloats}. The front end hides each operation's result and second
 * operand. Only after optimisation is it plain whether a driver could see through the first: to a zero, whose sign and
 * NaN it would then forget, or to a library's product, which it would fuse.
 */
final class ExactOperands {
    private final Set<Array> written;
    private final Map<Variable, Expr> definitions;
    private final Map<Expr, Boolean> known = new HashMap<>();

    private ExactOperands(List<Stmt> code) {
        written = Code.written(code);
        definitions = Code.definitions(code);
    }

    static List<Stmt> hide(List<Stmt> code) {
        ExactOperands pass = new ExactOperands(code);
        return Code.rewrite(code, statement -> List.of(Code.mapOperands(statement, pass::hide)));
    }

    private Expr hide(Expr expr) {
        boolean isHidden = expr.is(Op.OPAQUE)
                && expr.operand(0).operands().size() == 2
                && expr.operand(0).operand(1).is(Op.OPAQUE);
        // Float.sum is Java's +, but comes from the library, which hides nothing.
        if (!expr.type().isFloating() || !(isHidden || expr.is(Op.ADD))) {
            return expr.operands().isEmpty()
                    ? expr
                    : expr.with(expr.operands().stream().map(this::hide).toList());
        }
        Expr operation = isHidden ? expr.operand(0) : expr;
        Expr first = hide(operation.operand(0));
        Expr second = hide(operation.operand(1));
        return opaque(operation.with(
                List.of(isInscrutable(first) ? first : opaque(first), second.is(Op.OPAQUE) ? second : opaque(second))));
    }

    private static Expr opaque(Expr value) {
        return Exprs.of(Op.OPAQUE, value);
    }

    private boolean isInscrutable(Expr value) {
        if (value instanceof Input || value.is(Op.OPAQUE)) return true;
        if (value instanceof Constant constant) return constant.bits() != 0;
        // A driver carries a stored constant forward to a later load.
        if (value instanceof Expr.Load load) return load.array().isBuffer() && !written.contains(load.array());
        if (value.is(Op.SELECT)) return isInscrutable(value.operand(1)) && isInscrutable(value.operand(2));
        Expr defined = definitions.get(value);
        if (defined != null && !known.containsKey(value)) known.put(value, isInscrutable(defined));
        return known.getOrDefault(value, false);
    }
}
