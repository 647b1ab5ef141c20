package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.format.proof.Reciprocals;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import java.util.function.Supplier;

/**
 * Divides longs by constants with a multiplication and shifts. NVIDIA's driver is never
 * shown a 64-bit divisor that it could know. It turns {@code x - c * (x / c)} into a remainder, and where three of those
 * on successive quotients go into one sum, it uses one of them twice.
 */
final class LongDivision {
    private final Helpers helpers;

    LongDivision(Helpers helpers) {
        this.helpers = helpers;
    }

    /** {@return the name of a function that divides an {@code i64} by the divisor, which is not zero, or takes the remainder} */
    String function(Op op, long divisor) {
        boolean unsigned = op == Op.DIVIDE_UNSIGNED || op == Op.REMAINDER_UNSIGNED;
        String digits = unsigned
                ? "unsigned_" + Long.toUnsignedString(divisor)
                : Long.toString(divisor).replace("-", "minus_");
        String quotient = define("divide_by_" + digits, () -> unsigned ? unsigned(divisor) : signed(divisor));
        if (op == Op.DIVIDE || op == Op.DIVIDE_UNSIGNED) return quotient;
        String factor = Spelling.longFactor(Constant.integer(Type.LONG, divisor));
        return define("remainder_of_" + digits, () -> "return x - " + factor + " * " + quotient + "(x);");
    }

    private String define(String name, Supplier<String> body) {
        // The user's names end in an underscore and perhaps a number.
        return helpers.need(
                name + "l", () -> "fn $name(x: i64) -> i64 {\n" + body.get().indent(4) + "}");
    }

    private String signed(long divisor) {
        long size = Math.abs(divisor);
        int bits = Reciprocals.bitsBelow(size);
        String quotient;
        if (size == 1) {
            quotient = "x";
        } else if (Long.bitCount(size) == 1) {
            quotient = "((x + i64(u64(x >> 63u) >> %su)) >> %su)".formatted(Long.SIZE - bits, bits);
        } else {
            String factor = literal(Reciprocals.OF_LONGS.signed(size));
            quotient = "((i64(%s(u64(x), %s) - (u64(x >> 63u) & %<s)) >> %su) - (x >> 63u))"
                    .formatted(new HighProducts(helpers).ofUnsignedLongs(), factor, bits - 1);
        }
        return "return " + (divisor < 0 ? "-" : "") + quotient + ";";
    }

    private String unsigned(long divisor) {
        int bits = Reciprocals.bitsBelow(divisor);
        if (Long.bitCount(divisor) == 1) return "return i64(u64(x) >> %su);".formatted(bits);
        // The reciprocal has 65 bits, and the first is added in halves so that nothing overflows.

        return """
                let high = %s(u64(x), %s);
                return i64((((u64(x) - high) >> 1u) + high) >> %su);""".formatted(
                new HighProducts(helpers).ofUnsignedLongs(), literal(Reciprocals.OF_LONGS.unsigned(divisor)), bits - 1);
    }

    private static String literal(long unsigned) {
        return Long.toUnsignedString(unsigned) + "lu";
    }
}
