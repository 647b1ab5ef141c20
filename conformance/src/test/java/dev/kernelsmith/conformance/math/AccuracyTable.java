package dev.kernelsmith.conformance.math;

import dev.kernelsmith.conformance.harness.Device;
import java.util.Formatter;
import java.util.Locale;

/** Measures and prints the tables of {@code docs/math.md} for each selected device. */
public final class AccuracyTable {
    private AccuracyTable() {}

    /** The optional argument is the number of random arguments for each function. */
    public static void main(String[] arguments) {
        int count = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 4_000_000;
        for (Device device : Device.selected()) {
            System.out.println(measure(device, count));
            device.gpu().close();
        }
    }

    static String measure(Device device, int count) {
        Formatter out = new Formatter(Locale.ROOT);
        out.format(
                "%s, %,d random arguments for each function%n%n", device.gpu().info(), count);
        out.format("| Function | float, ULP | double, ULP |%n|---|---|---|%n");
        Samples floats = Samples.of(Precision.FLOAT, count);
        Samples doubles = Samples.of(Precision.DOUBLE, count);
        for (Inexact function : Inexact.ALL) {
            out.format(
                    "| `%s` | %s | %s |%n",
                    function.name(),
                    cell(function.measure(device, Precision.FLOAT, floats)),
                    cell(function.measure(device, Precision.DOUBLE, doubles)));
        }
        out.format("%n| FastMath | From | To | Error |%n|---|---|---|---|%n");
        for (Fast function : Fast.ALL) {
            out.format(
                    "| `%s` | %s | %s | %.1e |%n",
                    function.name(), function.from(), function.to(), function.measure(device, count));
        }
        for (Precision precision : Precision.values()) {
            out.format(
                    "%n%s: Math.fma rounds %s; subnormals are %s.",
                    precision,
                    roundingsOfFma(device, precision),
                    keepsSubnormals(device, precision) ? "kept" : "flushed");
        }
        return out.toString();
    }

    private static String cell(Inexact.Worst worst) {
        return worst.ulps() <= Inexact.MAX_ULPS ? Long.toString(worst.ulps()) : "MISS: " + worst.where();
    }

    /** Subtracts the rounded square from the square, which leaves the rounding error only if it was not rounded. */
    static String roundingsOfFma(Device device, Precision precision) {
        double small = precision == Precision.FLOAT ? 0x1p-20 : 0x1p-40;
        double[] x = {1 + small};
        double result = precision.run(precision.kernel("fma"), device, x, x, new double[] {-(1 + 2 * small)})[0];
        return result == small * small ? "once" : result == 0 ? "twice" : "wrongly, to " + result;
    }

    private static boolean keepsSubnormals(Device device, Precision precision) {
        double[] x = {precision == Precision.FLOAT ? Float.MIN_NORMAL : Double.MIN_NORMAL};
        return precision.run(precision.kernel("fma"), device, x, new double[] {0.5}, new double[1])[0] != 0;
    }
}
