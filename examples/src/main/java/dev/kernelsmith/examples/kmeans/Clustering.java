package dev.kernelsmith.examples.kmeans;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.csv.Table;
import dev.kernelsmith.runtime.Gpu;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Clusters a table's rows, and prints each cluster's size and mean. */
public final class Clustering {
    private static final int ATTEMPTS = 8;
    private static final int SHOWN_DIGITS = 6;

    private Clustering() {}

    /** Returns the cluster of each of the table's points. The largest cluster is number 0. */
    public static int[] run(Gpu gpu, Table table, int clusters, boolean scaled, int seed, PrintStream out) {
        float[][] points = Scaling.toFloats(table.points(), scaled);
        long different = Stream.of(points)
                .map(FloatBuffer::wrap)
                .distinct()
                .limit(clusters)
                .count();
        if (different < clusters) {
            throw new ExampleException(
                    "%d clusters need as many different rows, and there are %d. Choose fewer with -k."
                            .formatted(clusters, different));
        }
        KMeans.Result best;
        try (KMeans kmeans = new KMeans(gpu, points, clusters)) {
            best = IntStream.range(0, ATTEMPTS)
                    .mapToObj(attempt -> kmeans.solve(seed, attempt))
                    .min(Comparator.comparingDouble(KMeans.Result::spread))
                    .orElseThrow();
        }
        PlainJava.check(points, best);

        out.printf(
                "%nDistances are in %s. The best of %d starts %s after %d rounds.%n%n",
                scaled ? "each column's standard deviations" : "the file's units",
                ATTEMPTS,
                best.settled() ? "settled" : "had NOT settled",
                best.rounds());
        int[] labels = new int[points.length];
        List<List<Integer>> members = largestFirst(best.labels());
        for (int cluster = 0; cluster < members.size(); cluster++) {
            for (int point : members.get(cluster)) labels[point] = cluster;
        }
        print(table, members, out);
        if (members.size() < clusters) out.println("The other clusters ended with no rows.");
        out.println("\nChecked against plain Java: each centre is the mean of its rows"
                + (best.settled() ? ", and each row is with its nearest centre." : "."));
        return labels;
    }

    /** Clusters of one size are in the order of their first points. */
    private static List<List<Integer>> largestFirst(int[] labels) {
        return IntStream.range(0, labels.length)
                .boxed()
                .collect(Collectors.groupingBy(point -> labels[point]))
                .values()
                .stream()
                .sorted(Comparator.comparingInt((List<Integer> points) -> -points.size())
                        .thenComparing(points -> points.get(0)))
                .toList();
    }

    private static void print(Table table, List<List<Integer>> members, PrintStream out) {
        String layout = table.names().stream()
                .map(name -> "  %" + Math.max(12, name.length()) + "s")
                .collect(Collectors.joining());
        out.printf("%7s %9s", "cluster", "rows");
        out.println(layout.formatted(table.names().toArray()));
        for (int cluster = 0; cluster < members.size(); cluster++) {
            List<Integer> rows = members.get(cluster);
            Object[] means = IntStream.range(0, table.names().size())
                    .mapToObj(column -> mean(Scaling.column(table.points(), column), rows))
                    .toArray();
            out.printf("%7d %9d", cluster + 1, rows.size());
            out.println(layout.formatted(means));
        }
    }

    /** A column whose values share their first digits is shown with more. */
    private static String mean(double[] column, List<Integer> rows) {
        double mean = rows.stream().mapToDouble(row -> column[row]).sum() / rows.size();
        DoubleSummaryStatistics all = Arrays.stream(column).summaryStatistics();
        int shared = (int) Math.log10(Math.max(1, Math.abs(mean) / (all.getMax() - all.getMin())));
        MathContext digits = new MathContext(SHOWN_DIGITS + Math.min(shared, 8));
        BigDecimal shown = new BigDecimal(mean, digits).stripTrailingZeros();
        return Math.abs(shown.scale()) < 10 ? shown.toPlainString() : shown.toString();
    }
}
