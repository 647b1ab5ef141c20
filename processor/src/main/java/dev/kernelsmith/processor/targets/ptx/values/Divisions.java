package dev.kernelsmith.processor.targets.ptx.values;

import dev.kernelsmith.format.proof.Reciprocals;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import java.util.List;
import java.util.OptionalLong;

/** Quotients and remainders of integers. The assembler gives every division its long routine, even one by 2. */
record Divisions(KnownValues values, IntegerInstructions integers) {
    PtxValue apply(Op op, PtxValue x, PtxValue y) {
        boolean unsigned = op == Op.DIVIDE_UNSIGNED || op == Op.REMAINDER_UNSIGNED;
        Constant known = y.constant();
        long divisor = known == null
                ? 0
                : unsigned && !x.type().isWide() ? Integer.toUnsignedLong(known.intValue()) : known.bits();
        if (op == Op.REMAINDER_UNSIGNED && Long.bitCount(divisor) == 1)
            return integers.apply(Op.AND, x, like(x, divisor - 1));
        PtxValue quotient =
                divisor == 0 ? byUnknown(x, y, unsigned) : unsigned ? byUnsigned(x, divisor) : bySigned(x, divisor);
        if (op == Op.DIVIDE || op == Op.DIVIDE_UNSIGNED) return quotient;
        if (divisor == 0 && !x.type().isWide()) return instruction("rem", x, y, unsigned);
        return integers.apply(Op.SUBTRACT, x, integers.apply(Op.MULTIPLY, quotient, y));
    }

    private PtxValue byUnknown(PtxValue x, PtxValue y, boolean unsigned) {
        if (!x.type().isWide()) return instruction("div", x, y, unsigned);
        return values.get(List.of(Op.DIVIDE, unsigned, x.token(), y.token()), () -> longs(x, y, unsigned));
    }

    /** Most longs are small, and then a division of ints is several times quicker. */
    private PtxValue longs(PtxValue x, PtxValue y, boolean unsigned) {
        Assembly out = values.out();
        List<PtxValue> dividend = values.words(x);
        List<PtxValue> divisor = values.words(y);
        PtxValue high = values.compute(Type.INT, "or.b32", dividend.get(1), divisor.get(1));
        Token quotient = out.home(Type.LONG, "quotient");
        String large = out.name("large");
        String end = out.name("divided");
        out.jumpIf(integers.apply(Op.EQUAL, high, values.constant(0)).token(), false, large);
        values.apart(() -> {
            PtxValue small = instruction("div", dividend.get(0), divisor.get(0), true);
            out.move(
                    quotient,
                    Type.LONG,
                    values.compute(Type.LONG, "cvt.u64.u32", small).token());
        });
        out.jump(end);
        out.label(large);
        values.apart(() ->
                out.move(quotient, Type.LONG, instruction("div", x, y, unsigned).token()));
        out.label(end);
        return values.in(out.compute(Type.LONG, "mov.b64", quotient), Type.LONG);
    }

    /** PTX refuses a literal zero as a divisor. */
    private PtxValue instruction(String verb, PtxValue x, PtxValue y, boolean unsigned) {
        PtxValue divisor = y.constant() == null ? y : values.in(values.inRegister(y), y.type());
        return values.compute(x.type(), verb + (unsigned ? ".u" : ".s") + width(x), x, divisor);
    }

    private PtxValue bySigned(PtxValue x, long divisor) {
        long size = Math.abs(divisor);
        int bits = Reciprocals.bitsBelow(size);
        PtxValue sign = shift(Op.SHIFT_RIGHT, x, width(x) - 1);
        PtxValue quotient;
        if (size == 1) {
            quotient = x;
        } else if (Long.bitCount(size) == 1) {
            PtxValue bias = shift(Op.SHIFT_RIGHT_UNSIGNED, sign, width(x) - bits);
            quotient = shift(Op.SHIFT_RIGHT, integers.apply(Op.ADD, x, bias), bits);
        } else {
            PtxValue high = integers.multiplyHigh(x, like(x, new Reciprocals(width(x)).signed(size)), false);
            quotient =
                    integers.apply(Op.SUBTRACT, shift(Op.SHIFT_RIGHT, integers.apply(Op.ADD, high, x), bits - 1), sign);
        }
        return divisor < 0 ? integers.apply(Op.NEGATE, quotient, quotient) : quotient;
    }

    private PtxValue byUnsigned(PtxValue x, long divisor) {
        int bits = Reciprocals.bitsBelow(divisor);
        if (Long.bitCount(divisor) == 1) return shift(Op.SHIFT_RIGHT_UNSIGNED, x, bits);
        Reciprocals reciprocals = new Reciprocals(width(x));
        OptionalLong narrow = reciprocals.narrowUnsigned(divisor);
        PtxValue high = integers.multiplyHigh(x, like(x, narrow.orElse(reciprocals.unsigned(divisor))), true);
        if (narrow.isEmpty())
            high = integers.apply(
                    Op.ADD, shift(Op.SHIFT_RIGHT_UNSIGNED, integers.apply(Op.SUBTRACT, x, high), 1), high);
        return shift(Op.SHIFT_RIGHT_UNSIGNED, high, bits - 1);
    }

    private PtxValue shift(Op op, PtxValue value, int count) {
        return integers.apply(op, value, values.constant(count));
    }

    private PtxValue like(PtxValue other, long value) {
        return other.type().isWide()
                ? values.constant(Constant.integer(Type.LONG, value))
                : values.constant((int) value);
    }

    private static int width(PtxValue value) {
        return value.type().bytes() * Byte.SIZE;
    }
}
