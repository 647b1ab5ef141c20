package dev.kernelsmith.processor.library.emulation;

import dev.kernelsmith.processor.library.Hardware;

/** The arithmetic of longs, from that of ints. */
public final class SoftLong {
    private SoftLong() {}

    public static long fromInt(int x) {
        return Hardware.joinWords(x, x >> 31);
    }

    public static long add(long a, long b) {
        int low = (int) a + (int) b;
        int carry = Hardware.unsignedLess(low, (int) a) ? 1 : 0;
        return Hardware.joinWords(low, Hardware.upperWord(a) + Hardware.upperWord(b) + carry);
    }

    public static long subtract(long a, long b) {
        int borrow = Hardware.unsignedLess((int) a, (int) b) ? 1 : 0;
        return Hardware.joinWords((int) a - (int) b, Hardware.upperWord(a) - Hardware.upperWord(b) - borrow);
    }

    public static long negate(long x) {
        return Hardware.joinWords(-(int) x, ~Hardware.upperWord(x) + ((int) x == 0 ? 1 : 0));
    }

    public static long abs(long x) {
        long negated = negate(x);
        return Hardware.upperWord(x) < 0 ? negated : x;
    }

    public static long multiply(long a, long b) {
        long low = product((int) a, (int) b);
        int crossed = (int) a * Hardware.upperWord(b) + Hardware.upperWord(a) * (int) b;
        return Hardware.joinWords((int) low, Hardware.upperWord(low) + crossed);
    }

    /** The whole product of two unsigned ints, for which WGSL has no instruction. */
    static long product(int a, int b) {
        int first = (a >>> 16) * (b & 0xFFFF) + (((a & 0xFFFF) * (b & 0xFFFF)) >>> 16);
        int second = (a & 0xFFFF) * (b >>> 16) + (first & 0xFFFF);
        return Hardware.joinWords(a * b, (a >>> 16) * (b >>> 16) + (first >>> 16) + (second >>> 16));
    }

    static long unsigned(int x) {
        return Hardware.joinWords(x, 0);
    }

    // The bits that cross between the words move in two steps, since a count of 32 would not clear them.

    public static long shiftLeft(long x, int count) {
        int low = (int) x << count;
        int high = (Hardware.upperWord(x) << count) | (((int) x >>> 1) >>> ~count);
        return (count & 32) == 0 ? Hardware.joinWords(low, high) : Hardware.joinWords(0, low);
    }

    public static long shiftRight(long x, int count) {
        int upper = Hardware.upperWord(x);
        int low = ((int) x >>> count) | ((upper << 1) << ~count);
        int high = upper >> count;
        return (count & 32) == 0 ? Hardware.joinWords(low, high) : Hardware.joinWords(high, upper >> 31);
    }

    public static long shiftRightUnsigned(long x, int count) {
        int upper = Hardware.upperWord(x);
        int low = ((int) x >>> count) | ((upper << 1) << ~count);
        int high = upper >>> count;
        return (count & 32) == 0 ? Hardware.joinWords(low, high) : Hardware.joinWords(high, 0);
    }

    public static boolean equal(long a, long b) {
        long difference = a ^ b;
        return ((int) difference | Hardware.upperWord(difference)) == 0;
    }

    public static boolean less(long a, long b) {
        int upperA = Hardware.upperWord(a);
        int upperB = Hardware.upperWord(b);
        return upperA == upperB ? Hardware.unsignedLess((int) a, (int) b) : upperA < upperB;
    }

    public static boolean unsignedLess(long a, long b) {
        int upperA = Hardware.upperWord(a);
        int upperB = Hardware.upperWord(b);
        return upperA == upperB ? Hardware.unsignedLess((int) a, (int) b) : Hardware.unsignedLess(upperA, upperB);
    }

    public static long min(long a, long b) {
        return less(a, b) ? a : b;
    }

    public static long max(long a, long b) {
        return less(a, b) ? b : a;
    }

    static int leadingZeros(long x) {
        int upper = Hardware.upperWord(x);
        return Integer.numberOfLeadingZeros(upper == 0 ? (int) x : upper) + (upper == 0 ? 32 : 0);
    }
}
