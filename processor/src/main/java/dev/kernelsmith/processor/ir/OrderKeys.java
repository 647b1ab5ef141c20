package dev.kernelsmith.processor.ir;

/** Integers in the order of floats or doubles, with NaN at the winning end, as {@code Math.min} and {@code Math.max} have it. */
public final class OrderKeys {
    private OrderKeys() {}

    /** @param op {@code MIN} or {@code MAX} */
    public static Expr of(GroupOp op, Expr value) {
        Type bits = value.type().bitsType();
        Constant largest = Exprs.largest(bits);
        return Exprs.select(
                Exprs.isNaN(value),
                op == GroupOp.MAX ? largest : Exprs.not(largest),
                flipNegative(Exprs.reinterpret(value, bits)));
    }

    /** {@return the float or double that has this key} */
    public static Expr value(Expr key, Type type) {
        return Exprs.reinterpret(flipNegative(key), type);
    }

    private static Expr flipNegative(Expr bits) {
        Expr sign = Exprs.of(Op.SHIFT_RIGHT, bits, Constant.of(bits.type().bytes() * Byte.SIZE - 1));
        return Exprs.of(Op.XOR, bits, Exprs.and(sign, Exprs.largest(bits.type())));
    }
}
