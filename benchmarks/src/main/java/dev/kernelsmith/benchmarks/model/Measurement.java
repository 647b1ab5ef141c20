package dev.kernelsmith.benchmarks.model;

import java.util.List;

/**
 * The timed iterations of one row on one peer.
 *
 * @param micros the time of one launch in each iteration, in microseconds
 */
public record Measurement(Row row, Peer peer, int size, List<Double> micros) {
    public Measurement {
        micros = micros.stream().sorted().toList();
    }

    public double median() {
        return (micros.get(micros.size() / 2) + micros.get((micros.size() - 1) / 2)) / 2;
    }

    public double fastest() {
        return micros.get(0);
    }

    public double slowest() {
        return micros.get(micros.size() - 1);
    }

    /** Work per second, in the row's unit. */
    public double rate() {
        return row.work().amount().applyAsDouble(size) / median() * 1e6;
    }
}
