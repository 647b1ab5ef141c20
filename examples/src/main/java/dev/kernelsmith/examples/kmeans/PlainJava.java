package dev.kernelsmith.examples.kmeans;

import dev.kernelsmith.examples.ExampleException;
import java.util.stream.Stream;

/**
 * Checks a result by the definition of k-means, in doubles. Running the rounds again would not do: rounding can send a
 * point on a border the other way, and lead to another answer that is as good.
 */
final class PlainJava {
    private static final double TOLERANCE = 1e-4;

    private PlainJava() {}

    static void check(float[][] points, KMeans.Result result) {
        float[][] centres = result.centres();
        double[][] sums = new double[centres.length][points[0].length];
        int[] sizes = new int[centres.length];
        for (int i = 0; i < points.length; i++) {
            float[] point = points[i];
            int label = result.labels()[i];
            sizes[label]++;
            for (int column = 0; column < point.length; column++) sums[label][column] += point[column];
            double least = Stream.of(centres)
                    .mapToDouble(centre -> distance(point, centre))
                    .min()
                    .orElseThrow();
            if (result.settled() && !isClose(distance(point, centres[label]), least)) {
                throw new ExampleException("Plain Java finds a nearer centre than the device for point " + i + ".");
            }
        }
        for (int cluster = 0; cluster < centres.length; cluster++) {
            for (int column = 0; column < sums[cluster].length && sizes[cluster] > 0; column++) {
                double mean = sums[cluster][column] / sizes[cluster];
                if (!isClose(centres[cluster][column], mean)) {
                    throw new ExampleException(
                            "The device gave a centre " + centres[cluster][column] + " where plain Java gives " + mean);
                }
            }
        }
    }

    private static double distance(float[] point, float[] centre) {
        double sum = 0;
        for (int column = 0; column < point.length; column++) {
            double apart = (double) point[column] - centre[column];
            sum += apart * apart;
        }
        return Math.sqrt(sum);
    }

    private static boolean isClose(double value, double expected) {
        return Math.abs(value - expected) <= TOLERANCE * (1 + Math.abs(expected));
    }
}
