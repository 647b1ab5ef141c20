package dev.kernelsmith.benchmarks;

import dev.kernelsmith.benchmarks.model.Measurement;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Results;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Target;
import java.util.Optional;

/**
 * What the report says of one row on one peer.
 *
 * @param ratio the speed of the row's subject over this peer's, or over its target's yardstick on its own line
 */
record Line(
        Row row, Peer peer, Optional<Measurement> measurement, Optional<Double> ratio, String target, String verdict) {
    static final String MET = "met";
    static final String MISSED = "MISSED";
    static final String NOT_JUDGED = "not judged";
    static final String UNAVAILABLE = "unavailable";
    static final String FAILED = "FAILED";

    /** Targets hold at full size only, so a small run passes {@code judge} as false. */
    static Line measured(Measurement measurement, Results results, boolean judge) {
        Row row = measurement.row();
        Peer peer = measurement.peer();
        Optional<Target> target = row.target(peer);
        if (target.isEmpty()) {
            Optional<Double> ratio = peer == row.subject() ? Optional.empty() : results.speedRatio(row, row, peer);
            return new Line(row, peer, Optional.of(measurement), ratio, "", "");
        }
        Optional<Double> ratio = target.get().ratio(row, results);
        String verdict = NOT_JUDGED;
        if (judge && ratio.isPresent()) verdict = ratio.get() >= target.get().least() ? MET : MISSED;
        return new Line(row, peer, Optional.of(measurement), ratio, target.get().describe(), verdict);
    }

    static Line unmeasured(Row row, Peer peer, String verdict) {
        String target = row.target(peer).map(Target::describe).orElse("");
        return new Line(row, peer, Optional.empty(), Optional.empty(), target, verdict);
    }
}
