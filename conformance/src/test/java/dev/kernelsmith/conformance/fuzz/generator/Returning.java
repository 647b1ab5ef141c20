package dev.kernelsmith.conformance.fuzz.generator;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Makes a kernel return a value as well, in one of several ways. The value is a hash of the invocation's ids, so the result
 * shows any that is left out or counted twice.
 *
 * @param value the returned expression, in terms of the long {@code hash}
 * @param combination the same for two values {@code a} and {@code b}
 */
record Returning(String attribute, String type, String value, String combination) {
    private static final Pattern ID = Pattern.compile("@GlobalId(?:\\(Axis\\.(\\w)\\))? int (\\w+)");

    private static final List<Returning> WAYS = List.of(
            new Returning("reduce = Reduce.SUM", "int", "(int) hash", "a + b"),
            new Returning("reduce = Reduce.SUM", "long", "hash", "a + b"),
            new Returning("reduce = Reduce.SUM", "double", "(double) (hash >> 40)", "a + b"),
            new Returning("reduce = Reduce.MIN", "float", "(float) (int) (hash >> 44)", "Math.min(a, b)"),
            new Returning("reduce = Reduce.MAX", "long", "hash", "Math.max(a, b)"),
            new Returning("reduceBy = \"combined\"", "short", "(short) (hash >> 20)", "(short) (a + b)"),
            new Returning(
                    "reduceBy = \"combined\"",
                    "Tally",
                    "new Tally(1, hash, (byte) (hash >> 9))",
                    "new Tally(a.count() + b.count(), a.mixed() ^ b.mixed(), a.most() > b.most() ? a.most() : b.most())"));

    static Returning of(long seed) {
        return WAYS.get(new Dice(seed * 37 + 11).below(WAYS.size()));
    }

    /** The kernel's own attributes, with this one. */
    String attributes(String own) {
        return own.isEmpty() ? "(" + attribute + ")" : own.replace("(", "(" + attribute + ", ");
    }

    /** The last statement of a kernel with these parameters. */
    String statement(String parameters) {
        String[] ids = {"0", "0", "0"};
        ID.matcher(parameters)
                .results()
                .forEach(id -> ids[id.group(1) == null ? 0 : "XYZ".indexOf(id.group(1))] = id.group(2));
        return "return returned(" + String.join(", ", ids) + ");\n";
    }

    /** What the statement needs, and the method {@code expected}, which gives Java's result for a grid. */
    String members() {
        return """
                public record Tally(int count, long mixed, byte most) {}
                static %1$s returned(int x, int y, int z) {
                long hash = (x + 1 + y * 100003L + z * 7000003L) * 0x9E3779B97F4A7C15L;
                return %2$s;
                }
                static %1$s combined(%1$s a, %1$s b) {
                return %3$s;
                }
                public static Object expected(int width, int height, int depth) {
                %1$s all = returned(0, 0, 0);
                for (int n = 1; n < width * height * depth; n++) {
                all = combined(all, returned(n %% width, n / width %% height, n / width / height));
                }
                return all;
                }
                """.formatted(type, value, combination);
    }
}
