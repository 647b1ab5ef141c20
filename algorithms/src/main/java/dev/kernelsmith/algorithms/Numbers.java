package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.lists.ArgMax;
import dev.kernelsmith.algorithms.lists.Compaction;
import dev.kernelsmith.algorithms.lists.Element;
import dev.kernelsmith.algorithms.lists.IndexedCopies;
import dev.kernelsmith.algorithms.lists.KeyOrder;
import dev.kernelsmith.algorithms.lists.Operator;
import dev.kernelsmith.algorithms.lists.RadixSort;
import dev.kernelsmith.algorithms.lists.Reductions;
import dev.kernelsmith.algorithms.lists.Runs;
import dev.kernelsmith.algorithms.lists.Scans;
import dev.kernelsmith.algorithms.lists.TopK;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The algorithms that {@link Ints}, {@link Longs}, {@link Floats} and {@link Doubles} have in common.
 *
 * <p>A method that returns a value waits for it. The others queue their work, as a launch does, and can be part of a graph.
 * A buffer of the wrong length is an {@link IllegalArgumentException}.
 *
 * <p>Integers wrap around, as in Java. Floats and doubles are added as a tree, so their sums differ from a loop's by
 * rounding, but a device gives the same bits on every run. Where they are ordered, it is as by {@link Float#compare}: -0
 * before 0, and NaN last.
 *
 * @param <A> the type of array that the buffers hold
 */
public abstract sealed class Numbers<A> permits Ints, Longs, Floats, Doubles {
    final Gpu gpu;
    private final Class<A> type;

    Numbers(Gpu gpu, Class<A> type) {
        this.gpu = Objects.requireNonNull(gpu, "gpu is null");
        this.type = type;
    }

    /** Puts the sum, which is 0 for no elements, in a buffer of one element. */
    public void sum(GpuBuffer<A> values, GpuBuffer<A> result) {
        Objects.requireNonNull(values, "values is null");
        Require.length("result", result, 1);
        Reductions.reduce(gpu, Operator.SUM, values, result);
    }

    /** Puts the least element, as by {@code Math.min}, in a buffer of one element. There must be one. */
    public void min(GpuBuffer<A> values, GpuBuffer<A> result) {
        Require.elements("values", values);
        Require.length("result", result, 1);
        Reductions.reduce(gpu, Operator.MIN, values, result);
    }

    /** Puts the greatest element, as by {@code Math.max}, in a buffer of one element. There must be one. */
    public void max(GpuBuffer<A> values, GpuBuffer<A> result) {
        Require.elements("values", values);
        Require.length("result", result, 1);
        Reductions.reduce(gpu, Operator.MAX, values, result);
    }

    /** Puts the sum of the products {@code x[i] * y[i]} in a buffer of one element. */
    public void dot(GpuBuffer<A> x, GpuBuffer<A> y, GpuBuffer<A> result) {
        Require.length("y", y, Require.lengthOf("x", x));
        Require.length("result", result, 1);
        Reductions.dot(gpu, x, y, result);
    }

    /** {@return the first index of the greatest element} There must be one. */
    public int argMax(GpuBuffer<A> values) {
        try (GpuBuffer<int[]> result = gpu.allocate(int[].class, 1)) {
            argMax(values, result);
            return result.read()[0];
        }
    }

    /** Puts {@link #argMax(GpuBuffer)} in a buffer of one element. */
    public void argMax(GpuBuffer<A> values, GpuBuffer<int[]> result) {
        Require.elements("values", values);
        Require.length("result", result, 1);
        ArgMax.find(gpu, values, result);
    }

    /** Sets each of {@code sums} to the sum of the values up to and at its index. The two may overlap. */
    public void inclusiveScan(GpuBuffer<A> values, GpuBuffer<A> sums) {
        Require.length("sums", sums, Require.lengthOf("values", values));
        Scans.scan(gpu, true, values, sums);
    }

    /** Sets each of {@code sums} to the sum of the values before its index. The two may overlap. */
    public void exclusiveScan(GpuBuffer<A> values, GpuBuffer<A> sums) {
        Require.length("sums", sums, Require.lengthOf("values", values));
        Scans.scan(gpu, false, values, sums);
    }

    /** {@return a new buffer of the values at whose index {@code keep} is true, in order} The caller closes it. */
    public GpuBuffer<A> compact(GpuBuffer<A> values, GpuBuffer<boolean[]> keep) {
        Require.length("keep", keep, Require.lengthOf("values", values));
        return Compaction.compact(gpu, values, keep);
    }

    /** Sets {@code result[i]} to {@code values[indices[i]]}. An index outside the values is a fault. */
    public void gather(GpuBuffer<A> values, GpuBuffer<int[]> indices, GpuBuffer<A> result) {
        Objects.requireNonNull(values, "values is null");
        Require.length("result", result, Require.lengthOf("indices", indices));
        Require.distinct("result", result, "values", values);
        Require.distinct("result", result, "indices", indices);
        IndexedCopies.gather(gpu, values, indices, result);
    }

    /**
     * Sets {@code result[indices[i]]} to {@code values[i]}, and leaves the other elements alone. An index outside the result
     * is a fault, and different values for one index are a race.
     */
    public void scatter(GpuBuffer<A> values, GpuBuffer<int[]> indices, GpuBuffer<A> result) {
        Objects.requireNonNull(result, "result is null");
        Require.length("indices", indices, Require.lengthOf("values", values));
        Require.distinct("result", result, "values", values);
        Require.distinct("result", result, "indices", indices);
        IndexedCopies.scatter(gpu, values, indices, result);
    }

    /** Sorts in ascending order. Every NaN becomes {@link Float#NaN} or {@link Double#NaN}. */
    public void sort(GpuBuffer<A> keys) {
        sort(keys, Order.ASCENDING);
    }

    /** Sorts as {@link #sort(GpuBuffer)} does, in the given order. */
    public void sort(GpuBuffer<A> keys, Order order) {
        RadixSort.sort(gpu, keyOrder(keys, order), keys, null);
    }

    /**
     * Sorts the keys as {@link #sort(GpuBuffer)} does, and moves each value with its key. Equal keys keep their order.
     *
     * @param values ints, longs, floats or doubles, which must not overlap the keys
     */
    public void sort(GpuBuffer<A> keys, GpuBuffer<?> values) {
        sort(keys, values, Order.ASCENDING);
    }

    /** Sorts as {@link #sort(GpuBuffer, GpuBuffer)} does, in the given order. */
    public void sort(GpuBuffer<A> keys, GpuBuffer<?> values, Order order) {
        KeyOrder keyOrder = keyOrder(keys, order);
        elementOf("values", values);
        Require.length("values", values, keys.length());
        Require.distinct("keys", keys, "values", values);
        RadixSort.sort(gpu, keyOrder, keys, values);
    }

    /**
     * Fills {@code greatest} with the greatest values in descending order, and {@code indices} with their indices. So the
     * length of those two is k, which is at most that of the values. Of equal values the earlier comes first, and a NaN
     * changes as in a {@linkplain #sort(GpuBuffer) sort}.
     */
    public void topK(GpuBuffer<A> values, GpuBuffer<A> greatest, GpuBuffer<int[]> indices) {
        int k = Require.lengthOf("greatest", greatest);
        Require.length("indices", indices, k);
        if (k > Require.lengthOf("values", values)) {
            throw new IllegalArgumentException(
                    "greatest has length " + k + ", but there are only " + values.length() + " values");
        }
        Require.distinct("greatest", greatest, "values", values);
        Require.distinct("indices", indices, "values", values);
        Require.distinct("greatest", greatest, "indices", indices);
        requireUsable(values, greatest, indices);
        if (k > 0) TopK.find(gpu, values, greatest, indices);
    }

    /**
     * Adds up the values of each run of equal neighbouring keys. After {@link #sort(GpuBuffer, GpuBuffer)} there is one run
     * for each distinct key. The two outputs must have room for all runs, and their further elements are left alone.
     *
     * @param <K> {@code int[]} or {@code long[]}
     * @param runKeys gets each run's key
     * @param results gets each run's sum
     * @return the number of runs
     */
    public <K> int sumByKey(GpuBuffer<K> keys, GpuBuffer<A> values, GpuBuffer<K> runKeys, GpuBuffer<A> results) {
        return byKey(Operator.SUM, keys, values, runKeys, results);
    }

    /**
     * Does {@link #sumByKey(GpuBuffer, GpuBuffer, GpuBuffer, GpuBuffer)} without a wait, and puts the number of runs in a
     * buffer of one element. More runs than the outputs have room for are a fault.
     */
    public <K> void sumByKey(
            GpuBuffer<K> keys,
            GpuBuffer<A> values,
            GpuBuffer<K> runKeys,
            GpuBuffer<A> results,
            GpuBuffer<int[]> count) {
        byKey(Operator.SUM, keys, values, runKeys, results, count);
    }

    /** {@return the number of runs} It is {@link #sumByKey(GpuBuffer, GpuBuffer, GpuBuffer, GpuBuffer)} for each run's least value. */
    public <K> int minByKey(GpuBuffer<K> keys, GpuBuffer<A> values, GpuBuffer<K> runKeys, GpuBuffer<A> results) {
        return byKey(Operator.MIN, keys, values, runKeys, results);
    }

    /** As {@link #sumByKey(GpuBuffer, GpuBuffer, GpuBuffer, GpuBuffer, GpuBuffer)}, for each run's least value. */
    public <K> void minByKey(
            GpuBuffer<K> keys,
            GpuBuffer<A> values,
            GpuBuffer<K> runKeys,
            GpuBuffer<A> results,
            GpuBuffer<int[]> count) {
        byKey(Operator.MIN, keys, values, runKeys, results, count);
    }

    /** {@return the number of runs} It is {@link #sumByKey(GpuBuffer, GpuBuffer, GpuBuffer, GpuBuffer)} for each run's greatest value. */
    public <K> int maxByKey(GpuBuffer<K> keys, GpuBuffer<A> values, GpuBuffer<K> runKeys, GpuBuffer<A> results) {
        return byKey(Operator.MAX, keys, values, runKeys, results);
    }

    /** As {@link #sumByKey(GpuBuffer, GpuBuffer, GpuBuffer, GpuBuffer, GpuBuffer)}, for each run's greatest value. */
    public <K> void maxByKey(
            GpuBuffer<K> keys,
            GpuBuffer<A> values,
            GpuBuffer<K> runKeys,
            GpuBuffer<A> results,
            GpuBuffer<int[]> count) {
        byKey(Operator.MAX, keys, values, runKeys, results, count);
    }

    /** {@return an array of one element, which {@code reduction} has written} */
    final A read(Consumer<GpuBuffer<A>> reduction) {
        try (GpuBuffer<A> result = gpu.allocate(type, 1)) {
            reduction.accept(result);
            return result.read();
        }
    }

    static void checkHistogram(GpuBuffer<?> values, GpuBuffer<int[]> counts) {
        Objects.requireNonNull(values, "values is null");
        Require.elements("counts", counts);
    }

    static IllegalArgumentException badRange(Number low, Number high, int bins) {
        return new IllegalArgumentException(
                "The range from " + low + " to " + high + " cannot be cut into " + bins + " bins");
    }

    private <K> int byKey(
            Operator operator, GpuBuffer<K> keys, GpuBuffer<A> values, GpuBuffer<K> runKeys, GpuBuffer<A> results) {
        checkByKey(keys, values, runKeys, results);
        try (Runs<K> runs = new Runs<>(gpu, keys)) {
            int count = runs.count();
            if (count > results.length()) {
                throw new IllegalArgumentException(
                        "The keys have " + count + " runs, but runKeys and results have length " + results.length());
            }
            runs.reduce(operator, values, runKeys, results);
            return count;
        }
    }

    private <K> void byKey(
            Operator operator,
            GpuBuffer<K> keys,
            GpuBuffer<A> values,
            GpuBuffer<K> runKeys,
            GpuBuffer<A> results,
            GpuBuffer<int[]> count) {
        checkByKey(keys, values, runKeys, results);
        Require.length("count", count, 1);
        Require.distinct("count", count, "runKeys", runKeys);
        Require.distinct("count", count, "results", results);
        requireUsable(count);
        try (Runs<K> runs = new Runs<>(gpu, keys)) {
            runs.reduce(operator, values, runKeys, results);
            runs.copyCountTo(count);
        }
    }

    private void checkByKey(GpuBuffer<?> keys, GpuBuffer<?> values, GpuBuffer<?> runKeys, GpuBuffer<?> results) {
        if (elementOf("keys", keys).isFloating())
            throw new IllegalArgumentException("keys must be ints or longs, not " + keys);
        Require.length("values", values, keys.length());
        Require.length("results", results, Require.lengthOf("runKeys", runKeys));
        Require.distinct("runKeys", runKeys, "keys", keys);
        Require.distinct("runKeys", runKeys, "values", values);
        Require.distinct("results", results, "keys", keys);
        Require.distinct("results", results, "values", values);
        Require.distinct("runKeys", runKeys, "results", results);
        requireUsable(keys, values, runKeys, results);
    }

    private static KeyOrder keyOrder(GpuBuffer<?> keys, Order order) {
        return Objects.requireNonNull(order, "order is null").of(elementOf("keys", keys));
    }

    private static Element elementOf(String name, GpuBuffer<?> buffer) {
        return Element.find(Objects.requireNonNull(buffer, () -> name + " is null"))
                .orElseThrow(() ->
                        new IllegalArgumentException(name + " must be ints, longs, floats or doubles, not " + buffer));
    }

    /** Refuses a buffer that is closed or another device's, where a call would otherwise have changed one output by then. */
    private void requireUsable(GpuBuffer<?>... buffers) {
        for (GpuBuffer<?> buffer : buffers) copyNothing(buffer);
    }

    private <B> void copyNothing(GpuBuffer<B> buffer) {
        try (GpuBuffer<B> none = gpu.allocate(buffer.type(), 0)) {
            buffer.copyTo(0, none, 0, 0);
        }
    }
}
