package dev.kernelsmith.selftest.checks;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Where a device's results are not Java's. It keeps the first for each expression, and counts the rest. */
public final class Differences {
    private final Map<String, String> first = new LinkedHashMap<>();
    private final Map<String, Integer> counts = new LinkedHashMap<>();

    void add(String expression, String detail) {
        first.putIfAbsent(expression, detail);
        counts.merge(expression, 1, Integer::sum);
    }

    /** Compares two arrays of primitives, element by element. */
    void compare(String name, Object java, Object device) {
        compare(List.of(name), i -> "element " + i, java, device, 0);
    }

    /**
     * Compares two arrays of primitives that have a row for each invocation, and a column for each expression.
     *
     * @param ulps how far floats and doubles may be apart. With 0, the signs of zeros count too.
     */
    void compare(List<String> expressions, IntFunction<String> inputs, Object java, Object device, int ulps) {
        for (int i = 0; i < Array.getLength(java); i++) {
            Object expected = Array.get(java, i);
            Object found = Array.get(device, i);
            if (!expected.equals(found) && !(ulps > 0 && isNear(expected, found, ulps)))
                add(
                        expressions.get(i % expressions.size()),
                        "for " + inputs.apply(i / expressions.size()) + " Java gives " + expected + ", but the device "
                                + found);
        }
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        counts.forEach((expression, count) -> lines.add(
                expression + ": " + first.get(expression) + (count > 1 ? " (and " + (count - 1) + " more)" : "")));
        return lines;
    }

    private static boolean isNear(Object expected, Object found, int ulps) {
        double value = ((Number) expected).doubleValue();
        double ulp = expected instanceof Float single ? Math.ulp(single) : Math.ulp(value);
        return Double.isFinite(value) && Math.abs(value - ((Number) found).doubleValue()) <= ulps * ulp;
    }
}
