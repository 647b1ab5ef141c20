package dev.kernelsmith.conformance.math;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** Pairs of arguments: all pairs of the values at which math libraries go wrong, then seeded random ones. */
record Samples(double[] x, double[] y) {
    private static final double[] EDGES = {
        0,
        0.25,
        0.5,
        0.625,
        1,
        Math.nextDown(1f),
        Math.nextUp(1f),
        Math.nextDown(1.0),
        Math.nextUp(1.0),
        1.5,
        2,
        3,
        5,
        10,
        27,
        88.7,
        89.4,
        103.9,
        709.7,
        710.4,
        745.1,
        1e-3,
        1e-10,
        1e4,
        1e10,
        1e22,
        Math.PI / 2,
        Math.PI,
        0x1p23 + 1,
        0x1p31,
        0x1p52 + 1,
        // The float and the double that come closest to a multiple of pi/2.
        16367173 * 0x1p72,
        6381956970095103.0 * 0x1p797,
        Float.MIN_VALUE,
        Float.MIN_NORMAL,
        Float.MAX_VALUE,
        Double.MIN_VALUE,
        Double.MIN_NORMAL,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    static Samples of(Precision precision, int count) {
        double[] edges = Arrays.stream(EDGES)
                .flatMap(edge -> DoubleStream.of(edge, Math.copySign(edge, -1)))
                .map(precision::round)
                .toArray();
        int pairs = edges.length * edges.length;
        double[] x = new double[pairs + count];
        double[] y = new double[pairs + count];
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < x.length; i++) {
            x[i] = i < pairs ? edges[i % edges.length] : random(precision, random);
            y[i] = i < pairs ? edges[i / edges.length] : random(precision, random);
        }
        return new Samples(x, y);
    }

    private static double random(Precision precision, SplittableRandom random) {
        double unit = random.nextDouble(-1, 1);
        return precision.round(
                switch (random.nextInt(8)) {
                    case 0 ->
                        precision == Precision.FLOAT
                                ? Float.intBitsToFloat(random.nextInt())
                                : Double.longBitsToDouble(random.nextLong());
                    case 1, 2 -> unit;
                    case 3, 4 -> Math.scalb(unit, random.nextInt(11));
                    case 5 -> Math.scalb(unit, random.nextInt(-30, 30));
                    case 6 -> 1 + Math.scalb(unit, -random.nextInt(30));
                    default -> random.nextInt(1 << random.nextInt(1, 22)) * (Math.PI / 2);
                });
    }
}
