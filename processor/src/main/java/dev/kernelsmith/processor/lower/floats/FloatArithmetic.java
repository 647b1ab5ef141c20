package dev.kernelsmith.processor.lower.floats;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes a kernel's floating-point arithmetic in a form that leaves a shader compiler nothing to simplify. WGSL lets it
 * reorder operations, and assume that there is no NaN, infinity or negative zero.
 *
 * <p>Each sum, difference and product becomes a fused multiply-add with a hidden 1, -1 or -0. That has the same result
 * and takes the same time, but no rule of algebra applies to it. Constants and the results of all other operations are
 * hidden, at one integer instruction each.
 */
public final class FloatArithmetic {
    private final Location start;
    private final boolean fuses;
    private final Origins origins;
    private final Set<Set<Expr>> cancelling;
    private final List<Stmt> prologue = new ArrayList<>();
    private final Map<Constant, Variable> identities = new HashMap<>();

    private FloatArithmetic(List<Stmt> code, Location start, boolean fuses) {
        this.start = start;
        this.fuses = fuses;
        origins = new Origins(code, fuses);
        cancelling = Products.addedAndSubtracted(code);
    }

    /** @param fuses whether a product may go into a sum without being rounded */
    public static List<Stmt> protect(List<Stmt> original, Location start, boolean fuses) {
        if (!Code.contains(
                original, step -> Code.evaluates(step, part -> part.type().isFloating()))) return original;
        List<Stmt> code = fuses ? Products.moveToUses(original) : original;
        FloatArithmetic pass = new FloatArithmetic(code, start, fuses);
        List<Stmt> body = Code.rewrite(code, statement -> List.of(Code.mapOperands(statement, pass::protect)));
        return Code.concat(pass.prologue, body);
    }

    private Expr protect(Expr expr) {
        if (expr instanceof Constant) return expr.type().isFloating() ? hidden(expr) : expr;
        if (expr.operands().isEmpty() || (expr.is(Op.OPAQUE) && expr.operand(0) instanceof Constant)) return expr;
        if (!expr.type().isFloating() || expr instanceof Expr.Load) return withProtectedOperands(expr);
        if (!(expr instanceof Expr.Apply apply)) return hidden(withProtectedOperands(expr));
        return switch (apply.op()) {
            case ADD, SUBTRACT -> sum(expr.operand(0), expr.operand(1), apply.op() == Op.SUBTRACT);
            case MULTIPLY -> fma(protect(expr.operand(0)), protect(expr.operand(1)), minusZero(expr));
            case FMA ->
                fma(
                        protect(expr.operand(0)),
                        protect(expr.operand(1)),
                        fuses && !origins.isSum(expr.operand(2))
                                ? protect(expr.operand(2))
                                : withoutTerms(expr.operand(2)));
            case NEGATE -> negated(expr.operand(0));
            case DIVIDE -> hidden(quotient(expr.operand(0), expr.operand(1)));
            case SELECT, OPAQUE, ABS, FLOOR, CEIL, RINT -> withProtectedOperands(expr);
            default -> origins.isFromHost(expr) ? withProtectedOperands(expr) : hidden(withProtectedOperands(expr));
        };
    }

    /** A library routine gains from knowing a constant, and the writer disguises one that a value is compared with. */
    private Expr withProtectedOperands(Expr expr) {
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            boolean isCompared = expr instanceof Expr.Apply apply && apply.op().isComparison() && !operands.isEmpty();
            boolean stays = operand instanceof Constant && (isCompared || expr instanceof Expr.Call);
            operands.add(stays ? operand : protect(operand));
        }
        return expr.with(operands);
    }

    private Expr sum(Expr a, Expr b, boolean subtracts) {
        if (fuses && b.is(Op.MULTIPLY)) return fused(b, subtracts, addend(a, b));
        if (fuses && a.is(Op.MULTIPLY)) return fused(a, false, subtracts ? negated(b) : addend(b, a));
        // A driver that takes fused operations apart could reorder the addend's terms, but not those of a factor.
        if (origins.isComputed(a) && !origins.isComputed(b))
            return fma(protect(a), identity(a, 1, "one"), subtracts ? negated(b) : protect(b));
        Expr sign = subtracts ? identity(a, -1, "minus_one") : identity(a, 1, "one");
        return fma(protect(b), sign, withoutTerms(a));
    }

    private Expr fused(Expr product, boolean negates, Expr addend) {
        Expr x = product.operand(0);
        Expr y = product.operand(1);
        if (!negates) return fma(protect(x), protect(y), addend);
        // A driver moves a sign only into a value that has no other use.
        if (x.equals(y)) return fma(Exprs.of(Op.NEGATE, protect(x)), protect(y), addend);
        return origins.isComputed(x) ? fma(protect(x), negated(y), addend) : fma(negated(x), protect(y), addend);
    }

    /** {@return what is added to a product} It stays visible if it is a row of other products, as in a dot product. */
    private Expr addend(Expr value, Expr product) {
        Set<Expr> factors = Products.factors(product);
        boolean mayCancel =
                value.is(Op.MULTIPLY) ? Products.factors(value).equals(factors) : cancelling.contains(factors);
        return mayCancel || origins.isSum(value) ? withoutTerms(value) : protect(value);
    }

    private Expr withoutTerms(Expr value) {
        return origins.isComputed(value) ? hidden(protect(value)) : protect(value);
    }

    /** A driver would turn {@code -(a - b)} into {@code b - a}, which has the other zero. */
    private Expr negated(Expr value) {
        if (value instanceof Constant) return hidden(Exprs.of(Op.NEGATE, value));
        return origins.isComputed(value)
                ? fma(protect(value), identity(value, -1, "minus_one"), minusZero(value))
                : Exprs.of(Op.NEGATE, protect(value));
    }

    /** A driver may use the reciprocal of a constant or of a root, as a quotient of floats may be a few ULP off. */
    private Expr quotient(Expr a, Expr b) {
        Expr divisor = b instanceof Constant ? b : b.is(Op.SQRT) ? withProtectedOperands(b) : protect(b);
        return Exprs.of(Op.DIVIDE, a instanceof Constant ? a : protect(a), divisor);
    }

    /** Adding it changes nothing, not even the sign of a zero. */
    private Expr minusZero(Expr like) {
        return identity(like, -0.0, "minus_zero");
    }

    private Expr identity(Expr like, double value, String name) {
        return identities.computeIfAbsent(
                Constant.real(like.type(), value), constant -> Code.declare(prologue, start, name, hidden(constant)));
    }

    private static Expr fma(Expr a, Expr b, Expr c) {
        return Exprs.of(Op.FMA, a, b, c);
    }

    private static Expr hidden(Expr value) {
        return Exprs.of(Op.OPAQUE, value);
    }
}
