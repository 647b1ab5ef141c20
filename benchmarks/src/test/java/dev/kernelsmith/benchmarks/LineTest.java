package dev.kernelsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.benchmarks.model.Measurement;
import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Results;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.rows.Rows;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineTest {
    private final Results results = new Results();

    private Line line(String name, Peer peer, Double... micros) {
        Row row = Rows.named(name);
        Measurement measurement = new Measurement(row, peer, row.size(peer, false), List.of(micros));
        results.add(measurement);
        return Line.measured(measurement, results, true);
    }

    private static String text(Line line) {
        return Table.format(line).strip().replaceAll(" +", " ");
    }

    @Test
    void aPeersLineHasTheRatioOfMediansAndTheVerdict() {
        assertThat(text(line("saxpy", Peer.KERNELSMITH, 700.0, 550.0, 600.0)))
                .isEqualTo("saxpy kernelsmith 134217728 600 us 25% 2684 GB/s");
        Line cuda = line("saxpy", Peer.CUDA, 540.0);
        assertThat(text(cuda)).isEqualTo("cuda 134217728 540 us 0% 2983 GB/s 0.900x 0.95x cuda MISSED");
        assertThat(Csv.format(cuda, "A, \"B\""))
                .isEqualTo("saxpy,cuda,\"A, \"\"B\"\"\",134217728,540,540,540,2982.62,GB/s,0.900000,0.95x cuda,MISSED");
    }

    @Test
    void differentSizesAreComparedByRate() {
        line("matmul", Peer.KERNELSMITH, 2000.0);
        assertThat(line("matmul", Peer.STREAMS, 2000.0).ratio()).contains(64.0);
    }

    @Test
    void aTargetMayBeATimeOrAnotherRow() {
        assertThat(line("queued-launches", Peer.KERNELSMITH, 6.0).verdict()).isEqualTo(Line.MET);
        line("jvm-matmul", Peer.JVM, 100.0);
        assertThat(line("jvm-tiled-matmul", Peer.JVM, 1100.0).verdict()).isEqualTo(Line.MISSED);
    }

    @Test
    void theGeometricMeanIsJudgedOnlyOverAllTheKernels() {
        line("matmul", Peer.KERNELSMITH, 100.0);
        line("matmul", Peer.CUDA, 800.0);
        line("saxpy", Peer.KERNELSMITH, 200.0);
        line("saxpy", Peer.CUDA, 100.0);
        assertThat(GeometricMean.of(results))
                .map(mean -> mean.describe(true))
                .containsExactly("Geometric mean of 2 kernels: 2.00x cuda. The target of 1.00x is not judged.");
    }

    @Test
    void aTargetWithoutBothSidesIsNotJudged() {
        assertThat(line("saxpy", Peer.CUDA, 540.0).verdict()).isEqualTo(Line.NOT_JUDGED);
        assertThat(line("divergent-cured", Peer.KERNELSMITH, 1.0).verdict()).isEqualTo(Line.NOT_JUDGED);
    }
}
