package dev.kernelsmith.examples.kmeans;

import java.util.Arrays;
import java.util.stream.Stream;

/** Centres each column on zero before it becomes floats, which would lose the differences between large values. */
final class Scaling {
    private Scaling() {}

    /** Each column is measured in its own standard deviations, or else all in those of the widest. */
    static float[][] toFloats(double[][] points, boolean eachColumn) {
        int columns = points[0].length;
        double[] means = new double[columns];
        double[] deviations = new double[columns];
        for (int column = 0; column < columns; column++) {
            double[] values = column(points, column);
            double first = values[0];
            double mean =
                    first + Arrays.stream(values).map(value -> value - first).sum() / values.length;
            means[column] = mean;
            deviations[column] = Math.sqrt(Arrays.stream(values)
                            .map(value -> (value - mean) * (value - mean))
                            .sum()
                    / values.length);
        }
        if (!eachColumn) Arrays.fill(deviations, Arrays.stream(deviations).max().orElseThrow());
        float[][] scaled = new float[points.length][columns];
        for (int i = 0; i < points.length; i++) {
            for (int column = 0; column < columns; column++) {
                if (deviations[column] > 0)
                    scaled[i][column] = (float) ((points[i][column] - means[column]) / deviations[column]);
            }
        }
        return scaled;
    }

    static double[] column(double[][] points, int column) {
        return Stream.of(points).mapToDouble(point -> point[column]).toArray();
    }
}
