package dev.kernelsmith.benchmarks.model;

import java.util.Locale;
import java.util.Optional;

/** A speed that a row's subject should reach. */
public sealed interface Target {
    /** What no plain kernel should fall below. */
    Target NEAR_CUDA = new VersusPeer(0.75, Peer.CUDA);

    /** The peer on whose line of the table it stands. */
    Peer line(Row row);

    /** The speed that was reached over that of the yardstick, if all that it takes was measured. */
    Optional<Double> ratio(Row row, Results results);

    /** The lowest ratio that meets it. */
    double least();

    String describe();

    /** At least so many times as fast as a peer. */
    record VersusPeer(double least, Peer peer) implements Target {
        @Override
        public Peer line(Row row) {
            return peer;
        }

        @Override
        public Optional<Double> ratio(Row row, Results results) {
            return results.speedRatio(row, row, peer);
        }

        @Override
        public String describe() {
            return String.format(Locale.ROOT, "%.2fx %s", least, peer);
        }
    }

    /** At least so many times as fast as the subject of an earlier row, whose work has the same unit. */
    record VersusRow(double least, Row other) implements Target {
        @Override
        public Peer line(Row row) {
            return row.subject();
        }

        @Override
        public Optional<Double> ratio(Row row, Results results) {
            return results.speedRatio(row, other, other.subject());
        }

        @Override
        public String describe() {
            return String.format(Locale.ROOT, "%.2fx %s", least, other.name());
        }
    }

    /** At most so many microseconds a launch. */
    record AtMost(int micros) implements Target {
        @Override
        public Peer line(Row row) {
            return row.subject();
        }

        @Override
        public Optional<Double> ratio(Row row, Results results) {
            return results.find(row, row.subject()).map(ours -> micros / ours.median());
        }

        @Override
        public double least() {
            return 1;
        }

        @Override
        public String describe() {
            return "at most " + (micros % 1000 == 0 ? micros / 1000 + " ms" : micros + " us");
        }
    }
}
