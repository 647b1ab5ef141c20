package dev.kernelsmith.conformance.math;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.KernelMethod;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** A method of {@code FastMath}, with the range of first arguments on which it is measured. */
record Fast(String name, double from, double to, DoubleBinaryOperator reference) {
    /** The largest magnitude of the exponent of {@code pow}. */
    static final int MAX_EXPONENT = 4;

    static final List<Fast> ALL = List.of(
            new Fast("sin", -3.14, 3.14, (x, y) -> StrictMath.sin(x)),
            new Fast("cos", -3.14, 3.14, (x, y) -> StrictMath.cos(x)),
            new Fast("tan", -1.5, 1.5, (x, y) -> StrictMath.tan(x)),
            new Fast("tanh", -10, 10, (x, y) -> StrictMath.tanh(x)),
            new Fast("exp", -80, 80, (x, y) -> StrictMath.exp(x)),
            new Fast("exp2", -120, 120, (x, y) -> StrictMath.pow(2, x)),
            new Fast("log", 0.01, 100, (x, y) -> StrictMath.log(x)),
            new Fast("log2", 0.01, 100, (x, y) -> StrictMath.log(x) / StrictMath.log(2)),
            new Fast("pow", 0.01, 100, StrictMath::pow),
            new Fast("sqrt", 0.01, 100, (x, y) -> StrictMath.sqrt(x)),
            new Fast("inverseSqrt", 0.01, 100, (x, y) -> 1 / StrictMath.sqrt(x)));

    /** The largest error: absolute where the result's magnitude is below 1, and relative elsewhere. */
    double measure(Device device, int count) {
        SplittableRandom random = new SplittableRandom(1);
        double[] x = random.doubles(count, from, to).map(Precision.FLOAT::round).toArray();
        double[] y = random.doubles(count, -MAX_EXPONENT, MAX_EXPONENT)
                .map(Precision.FLOAT::round)
                .toArray();
        double[] actual =
                Precision.FLOAT.run(KernelMethod.of(FastFunctions.class, name), device, x, y, new double[count]);
        return IntStream.range(0, count)
                .parallel()
                .mapToDouble(i -> {
                    double expected = reference.applyAsDouble(x[i], y[i]);
                    return Math.abs(actual[i] - expected) / Math.max(1, Math.abs(expected));
                })
                .max()
                .orElseThrow();
    }
}
