package dev.kernelsmith.conformance.plain;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

/** Final classes whose fields are all final, where a record may stand. */
public class FinalClassesTest extends BothFrontEndsTable {
    interface Sized {
        int size();

        default int twice() {
            return 2 * size();
        }
    }

    static final class Fraction implements Sized {
        private final int top;
        private final int bottom;
        final int before = size() + this.mark;
        final byte mark = 3;

        Fraction(int top) {
            this(top, 1);
        }

        Fraction(int top, int below) {
            super();
            if (below == 0) throw new ArithmeticException("zero under " + top);
            if (below < 0) {
                this.top = -top;
                bottom = -below;
            } else {
                this.top = top;
                bottom = below;
            }
        }

        Fraction plus(Fraction other) {
            return new Fraction(top * other.bottom + other.top * bottom, bottom * other.bottom);
        }

        @Override
        public int size() {
            return top + bottom;
        }
    }

    record Interval(Fraction from, Fraction to) {}

    static final class Counts {
        final int[] bins = new int[3];
        final int[] weights = {1, 10, 100};

        int total() {
            return bins[0] * weights[0] + bins[1] * weights[1] + bins[2] * weights[2];
        }
    }

    static final class Window {
        final int from;
        final int[] items;

        Window(int[] items) {
            this(items, items.length - 1);
        }

        Window(int[] all, int from) {
            this.from = from;
            items = all;
        }

        int get(int k) {
            return items[(from + k) % items.length];
        }
    }

    @Kernel
    public static void asValues(@GlobalId int i, int[] x, int[] n, int[] out) {
        Fraction sum = new Fraction(x[i]);
        for (int k = 0; k < n[i] % 4; k++) sum = sum.plus(new Fraction(k, k % 2 == 0 ? -3 : 2));
        Fraction[] pair = {sum, i % 2 == 0 ? sum.plus(sum) : new Fraction(i)};
        Interval interval = new Interval(pair[i % 2], pair[1]);
        Sized sized = interval.to();
        out[i] = interval.from().top * 1000
                + sized.twice()
                + sum.before
                + (sized instanceof Fraction whole ? whole.bottom : -1);
    }

    @Kernel
    public static void holdingArrays(@GlobalId int i, int[] n, int[] out) {
        Counts counts = new Counts();
        Window window = new Window(n, i);
        for (int k = 0; k < 5; k++) counts.bins[window.get(k) % 3]++;
        out[i] = counts.total() + new Window(n).get(i);
    }
}
