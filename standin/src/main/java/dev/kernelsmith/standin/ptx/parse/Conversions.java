package dev.kernelsmith.standin.ptx.parse;

import dev.kernelsmith.standin.ptx.code.HalfFormat;
import dev.kernelsmith.standin.ptx.code.Operation;
import dev.kernelsmith.standin.ptx.code.Type;
import java.math.BigDecimal;
import java.util.function.DoubleUnaryOperator;

/** Decodes {@code cvt}. */
final class Conversions {
    private Conversions() {}

    static void decode(Statement s, Emitter out) {
        if (s.take("f16")) {
            decodeHalf(s, out);
            return;
        }
        Type to = s.takeType();
        Type from = s.takeType();
        boolean flushes = (from == Type.F32 || to == Type.F32) && s.take("ftz");
        Operation plain = operation(s, to, from);
        Operation flushing = (a, b, c) -> {
            long result = plain.apply(from == Type.F32 ? from.flush(a) : a, 0, 0);
            return to == Type.F32 ? to.flush(result) : result;
        };
        out.compute(s, flushes ? flushing : plain, from);
    }

    /** Between a half and a float. Only the conversion to a half has a rounding. */
    private static void decodeHalf(Statement s, Emitter out) {
        boolean narrows = s.ends("f32");
        s.takeOne("f32");
        if (narrows) {
            s.takeOne("rn");
            out.compute(s, (a, b, c) -> HalfFormat.nearest(Type.F32.real(a)), Type.F32);
        } else {
            out.compute(s, (a, b, c) -> Type.F32.encode(HalfFormat.value((int) a)), Type.B16);
        }
    }

    private static Operation operation(Statement s, Type to, Type from) {
        boolean saturates = s.take("sat");
        if (!to.floating && !from.floating) {
            if (saturates) return (a, b, c) -> saturate(to, from, from.extend(a));
            return (a, b, c) -> to.extend(from.extend(a));
        }
        if (!to.floating) {
            DoubleUnaryOperator whole = whole(s.takeOne("rni", "rzi", "rmi", "rpi"));
            return (a, b, c) -> integer(to, from, whole.applyAsDouble(from.real(a)));
        }
        Operation real = real(s, to, from);
        if (!saturates) return real;
        return (a, b, c) -> {
            double value = to.real(real.apply(a, 0, 0));
            return to.encode(value > 0 ? Math.min(value, 1) : 0);
        };
    }

    private static Operation real(Statement s, Type to, Type from) {
        if (from.floating && to.bits >= from.bits) {
            DoubleUnaryOperator whole = whole(to == from ? s.takeAny("rni", "rzi", "rmi", "rpi") : "");
            return (a, b, c) -> to.encode(whole.applyAsDouble(from.real(a)));
        }
        String mode = s.takeOne("rn", "rz", "rm", "rp");
        if (mode.equals("rn")) return (a, b, c) -> to.encode(nearest(to, from, a));
        return (a, b, c) -> to.encode(directed(to, from, a, mode));
    }

    private static DoubleUnaryOperator whole(String mode) {
        return switch (mode) {
            case "rni" -> Math::rint;
            case "rmi" -> Math::floor;
            case "rpi" -> Math::ceil;
            case "rzi" -> x -> x < 0 ? Math.ceil(x) : Math.floor(x);
            default -> x -> x;
        };
    }

    private static long integer(Type to, Type from, double whole) {
        if (Double.isNaN(whole)) return from == Type.F32 && to.bits < 64 ? 0 : to.extend(to.signBit());
        if (to == Type.U64 && whole >= 0x1p63) return (long) (whole - 0x1p63) | Long.MIN_VALUE;
        return saturate(to, Type.S64, (long) whole);
    }

    private static long saturate(Type to, Type from, long value) {
        if (from.signed && value < 0) return to.signed ? Math.max(value, -to.signBit()) : 0;
        long most = to.signed ? to.signBit() - 1 : to.extend(-1);
        return Long.compareUnsigned(value, most) > 0 ? most : value;
    }

    private static double nearest(Type to, Type from, long register) {
        if (from.floating) return (float) from.real(register);
        long value = from.extend(register);
        if (from == Type.U64 && value < 0) return 2 * nearest(to, Type.S64, value >>> 1 | (value & 1));
        if (to == Type.F32) return (float) value;
        return (double) value;
    }

    private static double directed(Type to, Type from, long register, String mode) {
        double nearest = nearest(to, from, register);
        int excess;
        if (from.floating) {
            excess = Double.compare(nearest, from.real(register));
        } else {
            long value = from.extend(register);
            BigDecimal exact = new BigDecimal(from.signed ? Long.toString(value) : Long.toUnsignedString(value));
            excess = new BigDecimal(nearest).compareTo(exact);
        }
        boolean down = mode.equals("rm") || (mode.equals("rz") && Math.copySign(1, nearest) > 0);
        if (down ? excess <= 0 : excess >= 0) return nearest;
        double direction = down ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        return to == Type.F32 ? Math.nextAfter((float) nearest, direction) : Math.nextAfter(nearest, direction);
    }
}
