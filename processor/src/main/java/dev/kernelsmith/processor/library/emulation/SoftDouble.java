package dev.kernelsmith.processor.library.emulation;

import dev.kernelsmith.processor.library.Hardware;

/** The arithmetic of doubles, on their bits. Each result is Java's, subnormal numbers included, but for the payload of a NaN. */
@SuppressWarnings("ShortCircuitBoolean") // A short circuit would be a branch.
public final class SoftDouble {
    private SoftDouble() {}

    public static long negate(long x) {
        return x ^ Long.MIN_VALUE;
    }

    public static long abs(long x) {
        return x & SoftParts.MAGNITUDE;
    }

    public static long subtract(long a, long b) {
        return add(a, negate(b));
    }

    public static long add(long a, long b) {
        boolean swaps = abs(a) < abs(b);
        long large = swaps ? b : a;
        long small = swaps ? a : b;
        boolean subtracts = Hardware.upperWord(a ^ b) < 0;
        int scale = Math.max(SoftParts.field(large), 1);
        int distance = scale - Math.max(SoftParts.field(small), 1);
        long term = SoftParts.shiftRightSticky(SoftParts.significand(small) << 9, distance);
        long negated = -term;
        long sum = (SoftParts.significand(large) << 9) + (subtracts ? negated : term);
        // A subnormal sum stops short of the leading bit, and is exact.
        int shift = Math.min(SoftLong.leadingZeros(sum) - 1, scale);
        long finite = SoftParts.packed(SoftParts.sign(large), scale + 1 - shift, sum << shift);
        long zero = a & b & Long.MIN_VALUE;
        long special = subtracts & (SoftParts.field(small) == SoftParts.SPECIAL) ? SoftParts.NAN : large;
        return scale == SoftParts.SPECIAL ? special : sum == 0 ? zero : finite;
    }

    public static long multiply(long a, long b) {
        int sign = SoftParts.sign(a ^ b);
        if (SoftParts.isSpecial(a) | SoftParts.isSpecial(b)) {
            return specialProduct(a, b);
        }
        long x = SoftParts.normalised(a);
        long y = SoftParts.normalised(b);
        long first = SoftParts.digits(x) << 10;
        long second = SoftParts.digits(y) << 11;
        long product = SoftParts.sticky(SoftParts.upperProduct(first, second), first * second != 0);
        int carry = Hardware.upperWord(product) >>> 30;
        long doubled = product << 1;
        return SoftParts.rounded(
                sign, SoftParts.scale(x) + SoftParts.scale(y) - SoftParts.BIAS + carry, carry == 0 ? doubled : product);
    }

    /** For factors of which one is zero, infinite or NaN. */
    static long specialProduct(long a, long b) {
        int greater = Math.max(SoftParts.rank(a), SoftParts.rank(b));
        boolean hasZero = Math.min(SoftParts.rank(a), SoftParts.rank(b)) == 0;
        boolean isNaN = greater > (hasZero ? 0x7FF00000 - 1 : 0x7FF00000);
        return SoftParts.signed(isNaN ? SoftParts.NAN : hasZero ? 0 : SoftParts.INFINITY, SoftParts.sign(a ^ b));
    }

    /**
     * Finds 18 bits at a time. Floats only guess them, to within one even if they are 7 ULP off, and the residue is kept
     * exactly. It is so small that the wrapped products give it.
     */
    public static long divide(long a, long b) {
        if (SoftParts.isSpecial(a) | SoftParts.isSpecial(b)) {
            // Zero and infinity are each other's reciprocals, and any other divisor matters only by its sign.
            boolean swaps = SoftParts.isSpecial(b) & !SoftParts.isNaN(b);
            return specialProduct(a, swaps ? b ^ SoftParts.INFINITY : b);
        }
        long x = SoftParts.normalised(a);
        long y = SoftParts.normalised(b);
        long divisor = SoftParts.digits(y);
        int extra = SoftParts.digits(x) < divisor ? 1 : 0;
        long residue = SoftParts.digits(x) << extra;
        float reciprocal = 0x1p18f / (int) (divisor >> 24);
        long first = guess(residue >> 24, reciprocal);
        residue = (residue << 18) - first * divisor;
        long second = guess(residue >> 24, reciprocal);
        residue = (residue << 18) - second * divisor;
        long third = guess(residue >> 24, reciprocal);
        residue = (residue << 18) - third * divisor;
        long quotient = (first << 36) + (second << 18) + third + (residue >> 63);
        return SoftParts.rounded(
                SoftParts.sign(a ^ b),
                SoftParts.scale(x) - SoftParts.scale(y) + SoftParts.BIAS - extra,
                SoftParts.sticky(quotient << 8, residue != 0));
    }

    /** Goes to 18, 36 and 53 bits after the point, in the way of {@link #divide}. */
    public static long sqrt(long x) {
        if (SoftParts.isSpecial(x) | Hardware.upperWord(x) < 0) {
            return Hardware.upperWord(x) < 0 & !SoftParts.isZero(x) ? SoftParts.NAN : x;
        }
        long bits = SoftParts.normalised(x);
        int exponent = SoftParts.scale(bits) - SoftParts.BIAS;
        long square = SoftParts.digits(bits) << (exponent & 1);
        float inverse = Hardware.inverseSqrt((int) (square >> 24) * 0x1p-28f);
        long root = guess(square >> 24, inverse * 0x1p-10f);
        root = (root << 18) + guess((square - ((root * root) << 16)) >> 8, inverse * 0x1p-9f);
        root = (root << 17) + guess(((square << 20) - root * root) >> 10, inverse * 0x1p-10f);
        long residue = (square << 54) - root * root;
        long digits = SoftParts.sticky((root + (residue >> 63)) << 9, residue != 0);
        return SoftParts.packed(0, (exponent >> 1) + SoftParts.BIAS, digits);
    }

    /** The integer nearest to a product, whose first factor fits an int. */
    private static long guess(long small, float factor) {
        return Hardware.toInt(Hardware.rint((int) small * factor));
    }

    public static boolean equal(long a, long b) {
        return (a == b & !SoftParts.isNaN(a)) | SoftParts.isZero(a | b);
    }

    public static boolean less(long a, long b) {
        return areOrdered(a, b) & key(a) < key(b) & !SoftParts.isZero(a | b);
    }

    public static boolean lessOrEqual(long a, long b) {
        return (areOrdered(a, b) & key(a) <= key(b)) | SoftParts.isZero(a | b);
    }

    /** Like the instruction, and like {@link #max}, it leaves NaN to its caller. */
    public static long min(long a, long b) {
        return key(a) < key(b) ? a : b;
    }

    public static long max(long a, long b) {
        return key(a) < key(b) ? b : a;
    }

    private static boolean areOrdered(long a, long b) {
        return Math.max(SoftParts.rank(a), SoftParts.rank(b)) <= 0x7FF00000;
    }

    /** A long that sorts as the number does, with the negative zero below the other. */
    private static long key(long x) {
        int negative = Hardware.upperWord(x) >> 31;
        return x ^ Hardware.joinWords(negative, negative >>> 1);
    }
}
