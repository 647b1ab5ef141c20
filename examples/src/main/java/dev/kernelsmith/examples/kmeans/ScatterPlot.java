package dev.kernelsmith.examples.kmeans;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** Draws points by their first two columns, in a colour for each cluster. One column is drawn against the row. */
public final class ScatterPlot {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 400;
    private static final int MARGIN = 16;
    private static final double DOT = 4;

    /** Steps of the golden ratio keep any number of hues apart. */
    private static final float HUE_STEP = 0.618f;

    private ScatterPlot() {}

    public static BufferedImage draw(double[][] points, int[] labels) {
        double[] xs = fractions(Scaling.column(points, 0));
        double[] ys = fractions(
                points[0].length > 1
                        ? Scaling.column(points, 1)
                        : IntStream.range(0, points.length).asDoubleStream().toArray());
        BufferedImage picture = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = picture.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.fillRect(0, 0, WIDTH, HEIGHT);
        for (int i = 0; i < points.length; i++) {
            double x = MARGIN + xs[i] * (WIDTH - 2 * MARGIN);
            double y = HEIGHT - MARGIN - ys[i] * (HEIGHT - 2 * MARGIN);
            pen.setColor(Color.getHSBColor(HUE_STEP * (labels[i] + 1), 0.75f, 0.8f));
            pen.fill(new Ellipse2D.Double(x - DOT / 2, y - DOT / 2, DOT, DOT));
        }
        pen.dispose();
        return picture;
    }

    private static double[] fractions(double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        double span = range.getMax() - range.getMin();
        return Arrays.stream(values)
                .map(value -> span > 0 ? (value - range.getMin()) / span : 0.5)
                .toArray();
    }
}
