package dev.kernelsmith.conformance.reuse;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** Generic helpers over records and enums. */
class GenericsTest extends KernelTable {
    interface Monoid<T> {
        T plus(T other);
    }

    record Tally(int sum, int count) implements Monoid<Tally>, Comparable<Tally> {
        @Override
        public Tally plus(Tally other) {
            return new Tally(sum + other.sum, count + other.count);
        }

        @Override
        public int compareTo(Tally other) {
            return Integer.compare(sum, other.sum);
        }
    }

    enum Level {
        LOW,
        MIDDLE,
        HIGH
    }

    static <T> void swap(T[] items, int first, int second) {
        T kept = items[first];
        items[first] = items[second];
        items[second] = kept;
    }

    static <T extends Comparable<T>> T larger(T a, T b) {
        if (a.compareTo(b) >= 0) return a;
        return b;
    }

    static <T extends Monoid<T>> T total(T[] items) {
        T sum = items[0];
        for (int k = 1; k < items.length; k++) sum = sum.plus(items[k]);
        return sum;
    }

    static <T> T fold(T[] items, T start, BinaryOperator<T> step, Predicate<? super T> counts) {
        T result = start;
        for (T item : items) result = counts.test(item) ? step.apply(result, item) : result;
        return result;
    }

    interface Source<T> {
        T at(int index);
    }

    record Tallies(int[] sums) implements Source<Tally> {
        @Override
        public Tally at(int index) {
            return new Tally(sums[index], 1);
        }
    }

    static <T extends Monoid<T>, S extends Source<T>> T withFirst(S source, int index) {
        T first = source.at(0);
        return first.plus(source.at(index));
    }

    @Kernel
    static void inferredFromABound(@GlobalId int i, int[] a, Tally[] out) {
        out[i] = withFirst(new Tallies(a), i);
    }

    @Kernel
    static void instantiated(@GlobalId int i, Tally[][] rows, Level[] levels, Tally[] out) {
        swap(rows[i], i % 5, 0);
        out[3 * i] = larger(rows[i][0], rows[i][1]);
        out[3 * i + 1] = total(rows[i]);
        out[3 * i + 2] = fold(rows[i], new Tally(i, 0), Tally::plus, item -> item.count() > 0);
        levels[i] = larger(levels[i], Level.MIDDLE);
    }
}
