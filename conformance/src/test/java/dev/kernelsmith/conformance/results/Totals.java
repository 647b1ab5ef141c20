package dev.kernelsmith.conformance.results;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.GridSize;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Reduce;

/** Kernels that return a value. */
final class Totals {
    static final int[] WEIGHTS = {3, 5, 7, 11};

    enum Sign {
        NEGATIVE,
        ZERO,
        POSITIVE
    }

    record Range(float low, float high) {}

    record Best(long score, int index, boolean isEven, Sign sign, Range seen) {}

    record Vectors(double[] x, double scale, double[] y) {}

    private Totals() {}

    @Kernel(reduce = Reduce.SUM)
    static double dot(@GlobalId int i, double[] x, double[] y) {
        return x[i] * y[i];
    }

    @Kernel(reduce = Reduce.SUM)
    static float dotFloats(@GlobalId int i, float[] x, float[] y) {
        return x[i] * y[i];
    }

    @Kernel(reduce = Reduce.SUM)
    static double scaledDot(@GlobalId int i, Vectors v) {
        return v.x()[i] * v.scale() * v.y()[i];
    }

    @Kernel(reduce = Reduce.SUM)
    static int bytes(@GlobalId int i, byte[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.MIN)
    static int leastInt(@GlobalId int i, int[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.MAX)
    static long greatestLong(@GlobalId int i, long[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.MIN)
    static float leastFloat(@GlobalId int i, float[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.MAX)
    static double greatestDouble(@GlobalId int i, double[] values) {
        return values[i];
    }

    @Kernel(reduce = Reduce.SUM)
    static long points(@GlobalId int x, @GlobalId(Axis.Y) int y, @GlobalId(Axis.Z) int z, @GridSize int result) {
        return (x * 31L + y * 1_000_003L + z * 7L) ^ result;
    }

    @Kernel(
            reduce = Reduce.SUM,
            workgroupSize = {5, 3})
    static int cells(@GlobalId int x, @GlobalId(Axis.Y) int y, int result) {
        return (x ^ y) + result;
    }

    /** The rows of a thread share the loads of {@code b}, and those at the edge must not count twice. */
    @Kernel(reduce = Reduce.SUM)
    static int product(@GlobalId int column, @GlobalId(Axis.Y) int row, int[][] a, int[][] b) {
        int sum = 0;
        for (int k = 0; k < b.length; k++) sum += a[row][k] * b[k][column];
        return sum;
    }

    @Kernel(reduce = Reduce.SUM)
    static int relax(@GlobalId int i, int[] from, int[] to) {
        if (from[i] % 3 == 0) return 0;
        to[i] = from[i] * 2;
        for (int bit = 0; bit < 8; bit++) {
            if ((from[i] >> bit & 1) != 0) return bit;
        }
        return -1;
    }

    @Kernel(reduce = Reduce.SUM)
    static int gather(@GlobalId int i, int[] index, int[] values) {
        return values[index[i]];
    }

    @Kernel(reduceBy = "wider")
    static Range range(@GlobalId int i, float[] x) {
        return new Range(x[i], x[i]);
    }

    static Range wider(Range a, Range b) {
        return new Range(Math.min(a.low(), b.low()), Math.max(a.high(), b.high()));
    }

    @Kernel(reduceBy = "better")
    static Best best(@GlobalId int i, int[] values) {
        int value = values[i];
        Sign sign = value < 0 ? Sign.NEGATIVE : value == 0 ? Sign.ZERO : Sign.POSITIVE;
        return new Best((long) value * WEIGHTS[i & 3], i, i % 2 == 0, sign, new Range(i, i));
    }

    static Best better(Best a, Best b) {
        Best won = a.score() > b.score() || (a.score() == b.score() && a.index() < b.index()) ? a : b;
        return new Best(won.score(), won.index(), won.isEven(), won.sign(), wider(a.seen(), b.seen()));
    }

    @Kernel(reduceBy = "gcd")
    static int commonFactor(@GlobalId int i, int[] values) {
        return values[i];
    }

    /** It faults on a zero, and so would show any value that no invocation has returned. */
    static int gcd(int a, int b) {
        while (a % b != 0) {
            int rest = a % b;
            a = b;
            b = rest;
        }
        return b;
    }

    @Kernel(reduceBy = "both")
    static boolean sorted(@GlobalId int i, int[] first, int[] second, boolean takesFirst) {
        int[] values = takesFirst ? first : second;
        return i == 0 || values[i - 1] <= values[i];
    }

    static boolean both(boolean a, boolean b) {
        int[] yes = {1};
        int[] no = {0};
        int[] answer = a && b ? yes : no;
        return answer[0] == 1;
    }
}
