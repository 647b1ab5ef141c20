package dev.kernelsmith.format.proof;

import java.math.BigInteger;
import java.util.OptionalLong;

/**
 * The factors that stand in for a known divisor, by Granlund and Montgomery's method.
 *
 * @param width the bits of a dividend
 */
public record Reciprocals(int width) {
    public static final Reciprocals OF_LONGS = new Reciprocals(Long.SIZE);

    /** {@return the number of bits that all smaller unsigned numbers fit in} */
    public static int bitsBelow(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned - 1);
    }

    /** {@return the unsigned factor for a signed dividend, and a positive divisor} It is wider than that for 1. */
    public long signed(long divisor) {
        return above(width - 1 + Math.max(1, bitsBelow(divisor)), divisor).longValue();
    }

    /** {@return the factor for an unsigned dividend, which is one bit wider than that} */
    public long unsigned(long divisor) {
        return above(width + bitsBelow(divisor), divisor).longValue();
    }

    /** {@return the factor of {@link #signed}, if it is close enough to serve unsigned dividends too} */
    public OptionalLong narrowUnsigned(long divisor) {
        int shift = bitsBelow(divisor) - 1;
        BigInteger factor = above(width + shift, divisor);
        BigInteger excess = factor.multiply(whole(divisor)).subtract(BigInteger.ONE.shiftLeft(width + shift));
        return excess.bitLength() <= shift ? OptionalLong.of(factor.longValue()) : OptionalLong.empty();
    }

    private static BigInteger above(int exponent, long divisor) {
        return BigInteger.ONE.shiftLeft(exponent).divide(whole(divisor)).add(BigInteger.ONE);
    }

    private static BigInteger whole(long unsigned) {
        return new BigInteger(Long.toUnsignedString(unsigned));
    }
}
