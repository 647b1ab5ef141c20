package dev.kernelsmith.processor.optimise.proof;

import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.proof.Divisor;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Divides integers by a scalar or a length with a multiplication, whose factor the host works out at the launch. */
public final class LaunchDivisors {
    /** Each costs the host some time at every launch. */
    private static final int MOST = 4;

    private static final int LARGEST_REPEATED = 8;

    private final boolean takesInts;
    private final Set<Input.Reciprocal> factors = new LinkedHashSet<>();

    private LaunchDivisors(boolean takesInts) {
        this.takesInts = takesInts;
    }

    /** @param hasHighProducts whether the target can take the upper half of a product of ints without using longs */
    public static List<Stmt> apply(List<Stmt> code, boolean hasHighProducts) {
        LaunchDivisors pass = new LaunchDivisors(hasHighProducts
                || Code.contains(code, step -> Code.evaluates(step, part -> part.type() == Type.LONG)));
        return Code.rewrite(code, statement -> {
            List<Stmt> out = new ArrayList<>();
            out.add(Code.mapOperands(
                    statement, operand -> operand.map(part -> pass.divide(part, statement.at(), out))));
            return out;
        });
    }

    /** {@return the factors that the code uses, in order} */
    public static List<Input.Reciprocal> factorsIn(List<Stmt> code) {
        Set<Input.Reciprocal> found = new LinkedHashSet<>();
        Code.forEachExpr(code, part -> {
            if (part instanceof Input.Reciprocal factor && !factor.isShift()) found.add(factor);
        });
        return List.copyOf(found);
    }

    private Expr divide(Expr expr, Location at, List<Stmt> out) {
        if (!(expr instanceof Expr.Apply division)
                || !division.op().isDivision()
                || !(expr.type() == Type.LONG || (expr.type() == Type.INT && takesInts))) return expr;
        boolean isUnsigned = expr.is(Op.DIVIDE_UNSIGNED) || expr.is(Op.REMAINDER_UNSIGNED);
        Expr divisor = expr.operand(1);
        boolean isWidened = divisor.is(Op.CONVERT) && divisor.operand(0).type() == Type.INT && !isUnsigned;
        Expr source = isWidened ? divisor.operand(0) : divisor;
        if (!isLaunchWord(source)) return expr;
        Divisor.Kind kind = expr.type() == Type.INT
                ? (isUnsigned ? Divisor.Kind.UNSIGNED_INT : Divisor.Kind.INT)
                : isWidened ? Divisor.Kind.WIDENED : isUnsigned ? Divisor.Kind.UNSIGNED_LONG : Divisor.Kind.LONG;
        Input.Reciprocal factor = new Input.Reciprocal((Input) source, kind, false);
        if (factors.size() == MOST && !factors.contains(factor)) return expr;
        factors.add(factor);

        // A statement in front of a loop's test would hide that the loop is counted.
        Expr dividend = expr.operand(0);
        boolean repeats = dividend.size() <= LARGEST_REPEATED && !dividend.contains(Expr::isCostly);
        Expr x = repeats ? dividend : Code.declare(out, at, "dividend", dividend);
        boolean isQuotient = expr.is(Op.DIVIDE) || expr.is(Op.DIVIDE_UNSIGNED);
        Expr quotient = isUnsigned
                ? unsigned(x, Exprs.of(Op.MULTIPLY_HIGH_UNSIGNED, x, factor), divisor)
                : Exprs.add(Exprs.of(Op.MULTIPLY_HIGH, x, factor), x);
        quotient = Exprs.of(isUnsigned ? Op.SHIFT_RIGHT_UNSIGNED : Op.SHIFT_RIGHT, quotient, factor.shift());
        if (isUnsigned) return isQuotient ? quotient : Exprs.subtract(x, Exprs.multiply(quotient, divisor));
        // The factor is that of the divisor's size.
        quotient = Exprs.subtract(quotient, sign(x));
        Expr unit = Exprs.of(Op.OR, sign(divisor), Constant.integer(expr.type(), 1));
        return isQuotient
                ? Exprs.multiply(quotient, unit)
                : Exprs.subtract(x, Exprs.multiply(quotient, Exprs.multiply(divisor, unit)));
    }

    private static boolean isLaunchWord(Expr value) {
        return value instanceof Input.Argument
                || value instanceof Input.Length
                || (value instanceof Input.Id id && id.kind() == IdKind.GRID_SIZE);
    }

    /** The factor lacks its first bit, whose product is added in halves so that nothing overflows. */
    private static Expr unsigned(Expr x, Expr high, Expr divisor) {
        Expr isOne = Exprs.of(Op.EQUAL, divisor, Constant.integer(x.type(), 1));
        Expr halving = Exprs.select(isOne, Constant.ZERO, Constant.ONE);
        return Exprs.add(Exprs.of(Op.SHIFT_RIGHT_UNSIGNED, Exprs.subtract(x, high), halving), high);
    }

    private static Expr sign(Expr value) {
        return Exprs.of(Op.SHIFT_RIGHT, value, Constant.of(value.type().bytes() * Byte.SIZE - 1));
    }
}
