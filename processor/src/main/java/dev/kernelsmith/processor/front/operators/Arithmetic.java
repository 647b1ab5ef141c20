package dev.kernelsmith.processor.front.operators;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.MathLibrary;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Widened;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;

/** Java's unary and binary operators on primitives. */
public final class Arithmetic {
    /** How much is asked of floating-point operators. */
    public enum Reals {
        /** The device's own, for library code that knows its operands. */
        BARE,
        USUAL,
        EXACT
    }

    private final Emitter emitter;
    private final MathLibrary library;
    private final Conversions conversions;
    private final boolean checked;
    private final Reals reals;

    public Arithmetic(Emitter emitter, MathLibrary library, boolean checked, Reals reals) {
        this.reals = reals;
        this.emitter = emitter;
        this.library = library;
        this.checked = checked;
        conversions = new Conversions(emitter, library);
    }

    /** {@return {@code +value}} */
    public Scalar promote(Scalar value, Location at) {
        return conversions.cast(value, Conversions.promoted(value.type(), Type.INT), at);
    }

    public Scalar negate(Scalar value, Location at) {
        Expr operand = promote(value, at).expr();
        Expr result = Widened.is(operand)
                ? Exprs.convert(Exprs.of(Op.NEGATE, operand.operand(0)), Type.DOUBLE)
                : Exprs.of(Op.NEGATE, operand);
        return Scalar.of(result).constantIf(value.isConstant());
    }

    /** {@return {@code ~value}} */
    public Scalar complement(Scalar value, Location at) {
        requireIntegral(value, at);
        return Scalar.of(Exprs.asWritten(Op.NOT, value.expr())).constantIf(value.isConstant());
    }

    public Scalar binary(Op op, Scalar a, Scalar b, Location at) {
        return compute(op, a, b, at).constantIf(a.isConstant() && b.isConstant());
    }

    private Scalar compute(Op op, Scalar a, Scalar b, Location at) {
        boolean bitwise = op == Op.AND || op == Op.OR || op == Op.XOR;
        if (a.type() == Type.BOOLEAN && (bitwise || op == Op.EQUAL || op == Op.NOT_EQUAL)) {
            return Scalar.of(Exprs.asWritten(op, a.expr(), ValueKinds.condition(b, at)));
        }
        if (bitwise || op.isShift()) {
            requireIntegral(a, at);
            requireIntegral(b, at);
        }
        if (op.isShift()) return Scalar.of(Exprs.asWritten(op, a.expr(), Exprs.convert(b.expr(), Type.INT)));
        Type type = Conversions.promoted(a.type(), b.type());
        Expr left = conversions.cast(a, type, at).expr();
        Expr right = conversions.cast(b, type, at).expr();
        if (type == Type.DOUBLE) return onDoubles(op, left, right, at);
        if (type == Type.FLOAT) return Scalar.of(onReals(op, left, right, at));
        return Scalar.of(Exprs.asWritten(op, left, op.isDivision() ? divisor(right, at) : right));
    }

    private Scalar onDoubles(Op op, Expr a, Expr b, Location at) {
        if (op.isComparison()) {
            Expr narrow = Widened.compare(op, a, b);
            return Scalar.of(narrow != null ? narrow : Exprs.of(op, a, b));
        }
        Expr left = Widened.asFloat(a);
        Expr right = Widened.asFloat(b);
        if (left == null || right == null) return Scalar.of(onReals(op, a, b, at));
        // A remainder is exact. For the others, rounding to double and then to float equals rounding once,
        // which a device's own quotient of floats does not do.
        if (op == Op.ADD || op == Op.SUBTRACT) {
            left = unfused(left);
            right = unfused(right);
        }
        Expr narrow = op == Op.DIVIDE && reals == Reals.USUAL
                ? quotient(left, right, Reals.EXACT, at)
                : onReals(op, left, right, at);
        if (op == Op.REMAINDER) return Scalar.of(Exprs.convert(narrow, Type.DOUBLE));
        return Scalar.of(onReals(op, a, b, at)).withAlternate(narrow.is(Op.MULTIPLY) ? unfused(narrow) : narrow);
    }

    /** A conversion between a product and a sum asks for a rounding. A variable may hold a product. */
    private static Expr unfused(Expr value) {
        return value instanceof Constant || value instanceof Input ? value : Exprs.of(Op.OPAQUE, value);
    }

    private Expr onReals(Op op, Expr a, Expr b, Location at) {
        if (op != Op.REMAINDER) {
            Expr plain = Exprs.of(op, a, b);
            return op == Op.DIVIDE && reals != Reals.BARE ? quotient(a, b, reals, at) : plain;
        }
        if (a instanceof Constant x && b instanceof Constant y) {
            return Constant.real(a.type(), x.realValue() % y.realValue());
        }
        List<Scalar> operands = List.of(Scalar.of(a), Scalar.of(b));
        return library.require(emitter, MathLibrary.classFor(a.type()), "remainder", operands, at)
                .expr();
    }

    private Expr quotient(Expr a, Expr b, Reals asked, Location at) {
        Type type = a.type();
        Expr plain = Exprs.of(Op.DIVIDE, a, b);
        if (plain instanceof Constant) return plain;
        if (b instanceof Constant known && hasExactReciprocal(known)) {
            Expr product = Exprs.multiply(a, Constant.real(type, 1 / known.realValue()));
            // It rounds only if it is subnormal, which a float may lose in any case.
            return asked == Reals.USUAL && type == Type.DOUBLE ? unfused(product) : product;
        }
        if (asked == Reals.USUAL && type == Type.FLOAT && !mayLoseReciprocal(a, b)) return plain;
        String owner = asked == Reals.EXACT ? MathLibrary.exactClassFor(type) : MathLibrary.classFor(type);
        return library.require(emitter, owner, "divide", List.of(Scalar.of(a), Scalar.of(b)), at)
                .expr();
    }

    private static boolean hasExactReciprocal(Constant divisor) {
        double size = Math.abs(divisor.realValue());
        int exponent = Math.getExponent(size);
        return size == Math.scalb(1.0, exponent) && exponent >= 0 && exponent < Float.MAX_EXPONENT;
    }

    /** A device may multiply by the reciprocal, and flush that of a huge divisor although the quotient is ordinary. */
    private static boolean mayLoseReciprocal(Expr a, Expr b) {
        if (a instanceof Constant known && Math.abs(known.realValue()) <= 1) return false;
        if (b instanceof Constant known) return Math.abs(1 / known.realValue()) < Float.MIN_NORMAL;
        return !b.is(Op.SQRT) && !(b.is(Op.CONVERT) && b.operand(0).type() != Type.DOUBLE);
    }

    private Expr divisor(Expr value, Location at) {
        if (!checked || (value instanceof Constant known && known.bits() != 0)) return value;
        Expr divisor = emitter.reusable(at, "divisor", value);
        Expr nonZero = Exprs.of(Op.NOT_EQUAL, divisor, Constant.zero(divisor.type()));
        emitter.add(new Stmt.Check(at, nonZero, new FaultSite.Division(at.file(), at.line()), List.of()));
        return divisor;
    }

    private static void requireIntegral(Scalar value, Location at) {
        if (!value.type().isIntegral()) throw ValueKinds.mismatch(value, "an integer", at);
    }
}
