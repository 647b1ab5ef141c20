package dev.kernelsmith.benchmarks;

import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Results;
import dev.kernelsmith.benchmarks.rows.Rows;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Kernelsmith's speed over a peer's, across the plain kernels that both ran.
 *
 * @param least the lowest mean that meets the target
 */
record GeometricMean(Peer peer, double least, List<Double> ratios) {
    /** The means that a run has enough measurements for. */
    static List<GeometricMean> of(Results results) {
        return Stream.of(of(results, Peer.CUDA, 1.0), of(results, Peer.APARAPI, 1.1))
                .filter(mean -> mean.ratios.size() > 1)
                .toList();
    }

    private static GeometricMean of(Results results, Peer peer, double least) {
        return new GeometricMean(
                peer,
                least,
                Rows.KERNELS.stream()
                        .flatMap(row -> results.speedRatio(row, row, peer).stream())
                        .toList());
    }

    double value() {
        return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
    }

    /** The target is for all the kernels at full size. */
    String describe(boolean fullSize) {
        String verdict = value() >= least ? Line.MET : Line.MISSED;
        return String.format(
                Locale.ROOT,
                "Geometric mean of %d kernels: %sx %s. The target of %.2fx is %s.",
                ratios.size(),
                Table.digits(value(), 3),
                peer,
                least,
                fullSize && ratios.size() == Rows.KERNELS.size() ? verdict : Line.NOT_JUDGED);
    }
}
