package dev.kernelsmith.selftest.checks;

import dev.kernelsmith.runtime.Grid;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/**
 * Every pair of some values. Invocation {@code i} takes {@code values[i / values.length]} as {@code a} and {@code values[i %
 * values.length]} as {@code b}, and stores one result for each expression.
 *
 * @param values an array of primitives
 * @param ulps how far the results may be from Java's
 */
record Pairs(Object values, List<String> expressions, int ulps) {
    /** Runs a kernel on the device, and its method in Java. */
    <A> void compare(
            IntFunction<A> results, BiConsumer<Grid, A> onDevice, BiConsumer<Integer, A> inJava, Differences found) {
        int n = Array.getLength(values);
        A device = results.apply(n * n * expressions.size());
        A java = results.apply(n * n * expressions.size());
        onDevice.accept(Grid.of(n * n), device);
        for (int i = 0; i < n * n; i++) inJava.accept(i, java);
        found.compare(
                expressions,
                i -> "a = " + Array.get(values, i / n) + ", b = " + Array.get(values, i % n),
                java,
                device,
                ulps);
    }
}
