package dev.kernelsmith.algorithms.fourier;

/**
 * The shortest transforms, on an invocation's own values. Their lengths and places are known at build time, so the
 * loops vanish and the values stay in registers.
 */
final class Butterflies {
    private static final double SQRT_HALF = 0.7071067811865476;
    private static final double COS_SIXTEENTH = 0.9238795325112867;
    private static final double SIN_SIXTEENTH = 0.3826834323650898;
    private static final double SIN_THIRD = 0.8660254037844386;
    private static final double COS_FIFTH = 0.30901699437494745;
    private static final double SIN_FIFTH = 0.9510565162951535;
    private static final double COS_TWO_FIFTHS = -0.8090169943749475;
    private static final double SIN_TWO_FIFTHS = 0.5877852522924731;

    private Butterflies() {}

    /** Transforms two values that lie {@code gap} apart. So do the next three methods, with more values. */
    static <C extends Complex<C>, A extends ComplexArray<C>> void ofTwo(A values, int first, int gap) {
        C a = values.get(first);
        C b = values.get(first + gap);
        values.set(first, a.plus(b));
        values.set(first + gap, a.minus(b));
    }

    static <C extends Complex<C>, A extends ComplexArray<C>> void ofFour(A values, int first, int gap) {
        fourFrom(
                values,
                first,
                gap,
                values.get(first),
                values.get(first + gap),
                values.get(first + 2 * gap),
                values.get(first + 3 * gap));
    }

    static <C extends Complex<C>, A extends ComplexArray<C>> void ofEight(A values, int first, int gap) {
        C a = values.get(first);
        C b = values.get(first + gap);
        C c = values.get(first + 2 * gap);
        C d = values.get(first + 3 * gap);
        C e = values.get(first + 4 * gap);
        C f = values.get(first + 5 * gap);
        C g = values.get(first + 6 * gap);
        C h = values.get(first + 7 * gap);
        C root = a.constant(SQRT_HALF, -SQRT_HALF);
        fourFrom(values, first, 2 * gap, a.plus(e), b.plus(f), c.plus(g), d.plus(h));
        fourFrom(
                values,
                first + gap,
                2 * gap,
                a.minus(e),
                b.minus(f).times(root),
                c.minus(g).turned(),
                d.minus(h).times(root.turned()));
    }

    /** Takes all 16 values as a square: its columns, then their roots, and then its rows into the columns. */
    static <C extends Complex<C>, A extends ComplexArray<C>> void ofSixteen(A values) {
        for (int column = 0; column < 4; column++) ofFour(values, column, 4);
        C first = values.get(0).constant(COS_SIXTEENTH, -SIN_SIXTEENTH);
        C second = first.constant(SQRT_HALF, -SQRT_HALF);
        C third = first.constant(SIN_SIXTEENTH, -COS_SIXTEENTH);
        C ninth = first.constant(-COS_SIXTEENTH, SIN_SIXTEENTH);
        C a4 = values.get(4);
        C a8 = values.get(8);
        C a12 = values.get(12);
        C a5 = values.get(5).times(first);
        C a9 = values.get(9).times(second);
        C a13 = values.get(13).times(third);
        C a10 = values.get(10).turned();
        C a14 = values.get(14).times(second.turned());
        C a15 = values.get(15).times(ninth);
        fourFrom(values, 0, 4, values.get(0), values.get(1), values.get(2), values.get(3));
        fourFrom(
                values, 1, 4, a4, a5, values.get(6).times(second), values.get(7).times(third));
        fourFrom(values, 2, 4, a8, a9, a10, values.get(11).times(second.turned()));
        fourFrom(values, 3, 4, a12, a13, a14, a15);
    }

    private static <C extends Complex<C>, A extends ComplexArray<C>> void fourFrom(
            A results, int first, int gap, C a, C b, C c, C d) {
        C sum = a.plus(c);
        C difference = a.minus(c);
        C oddSum = b.plus(d);
        C oddDifference = b.minus(d);
        results.set(first, sum.plus(oddSum));
        results.set(first + gap, difference.plusTurned(oddDifference));
        results.set(first + 2 * gap, sum.minus(oddSum));
        results.set(first + 3 * gap, difference.minusTurned(oddDifference));
    }

    static <C extends Complex<C>, A extends ComplexArray<C>> void ofThree(A values, int first) {
        C a = values.get(first);
        C b = values.get(first + 1);
        C c = values.get(first + 2);
        C sum = b.plus(c);
        C even = a.minus(scaled(sum, 0.5));
        C odd = scaled(b.minus(c), SIN_THIRD);
        values.set(first, a.plus(sum));
        values.set(first + 1, even.plusTurned(odd));
        values.set(first + 2, even.minusTurned(odd));
    }

    static <C extends Complex<C>, A extends ComplexArray<C>> void ofFive(A values, int first) {
        C a = values.get(first);
        C b = values.get(first + 1);
        C c = values.get(first + 2);
        C d = values.get(first + 3);
        C e = values.get(first + 4);
        C outerSum = b.plus(e);
        C innerSum = c.plus(d);
        C outer = b.minus(e);
        C inner = c.minus(d);
        C firstEven = a.plus(scaled(outerSum, COS_FIFTH)).plus(scaled(innerSum, COS_TWO_FIFTHS));
        C secondEven = a.plus(scaled(outerSum, COS_TWO_FIFTHS)).plus(scaled(innerSum, COS_FIFTH));
        C firstOdd = scaled(outer, SIN_FIFTH).plus(scaled(inner, SIN_TWO_FIFTHS));
        C secondOdd = scaled(outer, SIN_TWO_FIFTHS).minus(scaled(inner, SIN_FIFTH));
        values.set(first, a.plus(outerSum).plus(innerSum));
        values.set(first + 1, firstEven.plusTurned(firstOdd));
        values.set(first + 2, secondEven.plusTurned(secondOdd));
        values.set(first + 3, secondEven.minusTurned(secondOdd));
        values.set(first + 4, firstEven.minusTurned(firstOdd));
    }

    private static <C extends Complex<C>> C scaled(C value, double factor) {
        return value.timesParts(value.constant(factor, factor));
    }
}
