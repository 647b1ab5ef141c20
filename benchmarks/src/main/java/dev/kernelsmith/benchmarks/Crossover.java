package dev.kernelsmith.benchmarks;

import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import org.openjdk.jmh.runner.RunnerException;

/** Finds, by bisection, the least power of two at which one launch and its wait take less time than parallel streams. */
final class Crossover {
    private static final String COLUMNS = "%-17s %10s %10s %10s%n";
    private static final int LEAST_EXPONENT = 3;

    private final Stopwatch stopwatch;
    private final PrintWriter out;
    private final Writer csv;

    /** The microseconds of both sides at one size. */
    record Race(int size, double gpu, double streams) {}

    /** Times both sides. */
    interface Track {
        Race race(int size) throws RunnerException, IOException;
    }

    Crossover(Stopwatch stopwatch, PrintWriter out, Writer csv) {
        this.stopwatch = stopwatch;
        this.out = out;
        this.csv = csv;
    }

    static boolean applies(Row row) {
        return row.subject() == Peer.KERNELSMITH && row.peers().contains(Peer.STREAMS);
    }

    /** Returns whether nothing failed. */
    boolean run(List<Row> rows) throws IOException {
        out.printf(COLUMNS, "row", "from size", "GPU", "streams");
        csv.write("row,size,kernelsmith_us,streams_us\n");
        boolean sound = true;
        for (Row row : rows.stream().filter(Crossover::applies).toList()) {
            try {
                int largest = row.size(Peer.STREAMS, stopwatch.small());
                firstWin(largest, size -> race(row.withBatch(1), size))
                        .ifPresentOrElse(
                                win -> out.printf(
                                        COLUMNS,
                                        row.name(),
                                        win.size(),
                                        Table.time(win.gpu()),
                                        Table.time(win.streams())),
                                () -> out.printf(
                                        "%-17s streams are faster up to %d%n",
                                        row.name(), Integer.highestOneBit(largest)));
            } catch (RunnerException e) {
                out.printf("%-17s %s: %s%n", row.name(), Line.FAILED, Stopwatch.reason(e));
                sound = false;
            }
        }
        return sound;
    }

    static Optional<Race> firstWin(int largest, Track track) throws RunnerException, IOException {
        Optional<Race> win = Optional.empty();
        int low = LEAST_EXPONENT;
        int high = Integer.numberOfTrailingZeros(Integer.highestOneBit(largest));
        while (low <= high) {
            int middle = (low + high) / 2;
            Race race = track.race(1 << middle);
            if (race.gpu() < race.streams()) {
                win = Optional.of(race);
                high = middle - 1;
            } else {
                low = middle + 1;
            }
        }
        return win;
    }

    private Race race(Row row, int size) throws RunnerException, IOException {
        double gpu = stopwatch.measure(row, Peer.KERNELSMITH, size).median();
        double streams = stopwatch.measure(row, Peer.STREAMS, size).median();
        csv.write(row.name() + "," + size + "," + Table.digits(gpu, 4) + "," + Table.digits(streams, 4) + "\n");
        csv.flush();
        return new Race(size, gpu, streams);
    }
}
