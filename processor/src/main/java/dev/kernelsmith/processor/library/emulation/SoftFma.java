package dev.kernelsmith.processor.library.emulation;

import dev.kernelsmith.processor.library.Hardware;

/** {@code a * b + c} on the bits of doubles, rounded once. The terms have 128 bits, as an upper and a lower long. */
@SuppressWarnings("ShortCircuitBoolean") // A short circuit would be a branch.
public final class SoftFma {
    /** The scale that an addend of zero gets, which is below that of any product. */
    private static final int NOTHING = -4096;

    private SoftFma() {}

    public static long fma(long a, long b, long c) {
        if (SoftParts.isSpecial(a) | SoftParts.isSpecial(b) | SoftParts.field(c) == SoftParts.SPECIAL) {
            return special(a, b, c);
        }
        long x = SoftParts.normalised(a);
        long y = SoftParts.normalised(b);
        long z = SoftParts.normalised(c);
        // The product leads with bit 124 or 125, and the addend with bit 124.
        long first = SoftParts.digits(x) << 10;
        long second = SoftParts.digits(y) << 10;
        long productHigh = SoftParts.upperProduct(first, second);
        long productLow = first * second;
        int productScale = SoftParts.scale(x) + SoftParts.scale(y) - SoftParts.BIAS;
        boolean addsZero = SoftParts.isZero(c);
        long digits = SoftParts.digits(z) << 8;
        long addend = addsZero ? 0 : digits;
        int addendScale = addsZero ? NOTHING : SoftParts.scale(z);

        boolean productLeads = productScale >= addendScale;
        int scale = Math.max(productScale, addendScale);
        int distance = Math.min(scale - Math.min(productScale, addendScale), 127);
        long high = productLeads ? addend : productHigh;
        long low = productLeads ? 0 : productLow;
        boolean isInexact = false;
        if (distance >= 64) {
            isInexact = low != 0;
            low = high;
            high = 0;
        }
        isInexact |= ((low << 1) << ~distance) != 0;
        low = SoftParts.sticky((low >>> distance) | ((high << 1) << ~distance), isInexact);
        high >>>= distance;

        // The lesser term is subtracted from the other by adding it to that one's complement.
        long flip = Hardware.upperWord(a ^ b ^ c) >> 31;
        long sumLow = low + ((productLeads ? productLow : 0) ^ flip);
        long carry = SoftLong.unsigned(Hardware.unsignedLess(sumLow, low) ? 1 : 0);
        long sumHigh = high + ((productLeads ? productHigh : addend) ^ flip) + carry;
        return rounded(SoftParts.sign(productLeads ? a ^ b : c), scale, sumHigh ^ flip, sumLow ^ flip);
    }

    /** Rounds a signed sum whose bit 124 has this scale. */
    private static long rounded(int sign, int scale, long sumHigh, long sumLow) {
        long high = sumHigh;
        long low = sumLow;
        if (Hardware.upperWord(sumHigh) < 0) {
            high = ~sumHigh + SoftLong.unsigned(sumLow == 0 ? 1 : 0);
            low = -sumLow;
        }
        int cancelled = 0;
        if (high == 0) {
            cancelled = 63;
            high = low >>> 1;
            low <<= 63;
        }
        int shift = SoftLong.leadingZeros(high) - 1;
        long digits = SoftParts.sticky((high << shift) | ((low >>> 1) >>> ~shift), (low << shift) != 0);
        long result = SoftParts.rounded(sign ^ SoftParts.sign(sumHigh), scale + 2 - cancelled - shift, digits);
        return (sumHigh | sumLow) == 0 ? 0 : result;
    }

    /** For a factor that is zero, infinite or NaN, or an addend that is not finite. */
    private static long special(long a, long b, long c) {
        long exact = SoftDouble.specialProduct(a, b);
        long product = SoftParts.isSpecial(a) | SoftParts.isSpecial(b) ? exact : 0;
        boolean isNaN =
                SoftParts.isNaN(c) | (SoftParts.field(c) == SoftParts.SPECIAL & (product ^ c) == Long.MIN_VALUE);
        long ofZero = SoftParts.isZero(c) ? product & c : c;
        return SoftParts.isZero(product) ? ofZero : isNaN ? SoftParts.NAN : product;
    }
}
