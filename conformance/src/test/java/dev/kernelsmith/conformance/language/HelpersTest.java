package dev.kernelsmith.conformance.language;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;
import static java.lang.Math.floorMod;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Static helpers, which the compiler inlines or clones. */
class HelpersTest extends KernelTable {
    static int kind(int value) {
        return 1;
    }

    static int kind(long value) {
        return 2;
    }

    static int kind(float value) {
        return 3;
    }

    static int kind(double value) {
        return 4;
    }

    static int kind(char value) {
        return 5;
    }

    static int kind(short value) {
        return 6;
    }

    static int kind(boolean value) {
        return 7;
    }

    static int kind(int[] values) {
        return 8;
    }

    static int kind(int first, long second) {
        return 9;
    }

    static int kind(int first, int... rest) {
        return 10;
    }

    @Kernel
    static void overloadsResolveAsInJava(@GlobalId int i, int[] out) {
        int o = i * SLOTS;
        byte small = (byte) i;
        char letter = (char) i;
        out[o++] = kind(i) + 10 * kind(i + 1L);
        out[o++] = kind(i * 1f) + 10 * kind(1.0);
        out[o++] = kind(small) + 10 * kind(small + small);
        out[o++] = kind(letter) + 10 * kind(+letter);
        out[o++] = kind(i > 0) + 10 * kind(out);
        out[o++] = kind(i > 0 ? letter : 0) + 10 * kind(i > 0 ? letter : i);
        out[o++] = kind(small++) + 10 * kind(letter += 1) + 100 * kind(small << 1L);
        out[o++] = kind(i, i) + 10 * kind(i, i, i);
        out[o] = kind(Math.abs(small)) + 10 * kind(Math.round(1f)) + 100 * kind(Math.max(i, 1L));
    }

    static float half(float value) {
        return value / 2;
    }

    static long widened(int value) {
        return value;
    }

    static float rounded(int value) {
        return value;
    }

    static byte constant() {
        return 100;
    }

    @Kernel
    static void argumentsAndResultsAreConverted(@GlobalId int i, int[] a, long[] out) {
        out[3 * i] = (long) (half(i) * 2) + constant();
        out[3 * i + 1] = widened(a[i]) << 32;
        out[3 * i + 2] = (long) rounded(a[i]);
    }

    static int weighted(int... values) {
        int sum = values.length;
        for (int value : values) sum = sum * 7 + value;
        return sum;
    }

    static long first(long fallback, long... values) {
        return values.length == 0 ? fallback : values[0];
    }

    @Kernel
    static void varargs(@GlobalId int i, int[] x, long[] out) {
        int o = i * SLOTS;
        int v = x[i];
        int[] pair = {v, i};
        out[o++] = weighted();
        out[o++] = weighted(v);
        out[o++] = weighted(v++, v, weighted(v, 'c'));
        out[o++] = weighted(pair);
        out[o++] = weighted(new int[] {3, v});
        out[o] = first(1) + first(1, v, 2);
    }

    static int gcd(int p, int q) {
        while (q != 0) {
            int rest = p % q;
            p = q;
            q = rest;
        }
        return p;
    }

    @Kernel
    static void parametersAreCopies(@GlobalId int i, int[] x, int[] out) {
        int v = x[i];
        out[i] = gcd(v, i) * 1000 + gcd(i, gcd(v, 12)) * v + i;
    }

    static int firstMultiple(int from, int of) {
        while (true) {
            if (from % of == 0) return from;
            from++;
        }
    }

    static int factor(int value) {
        for (int p = 2; p < 9; p++) {
            for (int q = p; q < 9; q++) {
                switch (value - p * q) {
                    case 0:
                        return p;
                    case 1:
                        if (q > 6) return -q;
                }
            }
        }
        return 0;
    }

    @Kernel
    static void returnsFromLoops(@GlobalId int i, int[] n, int[] out) {
        int sum = 0;
        for (int k = firstMultiple(i, 3) - i; k < firstMultiple(n[i], 4); k += 1 + Math.abs(factor(k)))
            sum = sum * 3 + factor(k + 1);
        out[i] = sum;
    }

    static void addUnlessNegative(int[] target, int at, int value) {
        if (value < 0) return;
        target[at] += value;
    }

    static void move(int[] from, int[] to, int source, int target) {
        addUnlessNegative(to, target, from[source]);
        from[source] = to[target] + from.length;
    }

    @Kernel
    static void oneHelperServesEveryKindOfArray(@GlobalId int i, int[] x, int[] y, int[] out) {
        int[] small = {1, 2};
        int[] large = new int[5];
        move(x, y, i, i);
        move(y, small, i, i & 1);
        move(small, large, 1, i % 5);
        move(large, large, i % 5, 2);
        move(large, out, 2, i);
        move(out, out, i, i);
    }

    static int counter() {
        int[] cells = new int[2];
        return ++cells[1];
    }

    @Kernel
    static void localsAreNewInEachCall(@GlobalId int i, int[] n, int[] out) {
        for (int k = 0; k < n[i]; k++) out[i] += counter() + counter();
    }

    @Kernel
    static void resultsMayBeIgnored(@GlobalId int i, int[] out) {
        EvaluationOrderTest.bump(out, i);
        Math.abs(out[i]++);
    }

    static final class Nested {
        static final int OFFSET = 11;

        private static int half(int value) {
            return gcd(value, 8) + OFFSET;
        }
    }

    interface Mixing {
        int PRIME = 31;

        static int mix(int p, int q) {
            return p * PRIME + q;
        }
    }

    @Kernel
    static void helpersOfOtherClasses(@GlobalId int i, int[] x, int[] out) {
        int o = i * SLOTS;
        out[o++] = Nested.half(i);
        out[o++] = HelpersTest.Mixing.mix(i, x[i]);
        out[o++] = dev.kernelsmith.conformance.language.EvaluationOrderTest.digits(1, i, 3);
        out[o++] = floorMod(x[i], 7);
        out[o] = java.lang.Math.max(i, 5);
    }

    @Kernel
    static void callsAnotherKernel(@GlobalId int i, int[] out) {
        resultsMayBeIgnored(i, out);
        resultsMayBeIgnored(i, out);
    }
}
