package dev.kernelsmith.benchmarks.rows;

import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Target;
import java.util.List;

/** The table's rows, in order. */
public final class Rows {
    private static final Target NEAR_STREAMS = new Target.VersusPeer(0.7, Peer.STREAMS);
    private static final Row JVM_MATMUL =
            Matmul.ROW.onJvmDevice(512, Peer.STREAMS).withTargets(NEAR_STREAMS);

    public static final List<Row> ALL = List.of(
            Saxpy.ROW,
            Matmul.ROW,
            TiledMatmul.ROW,
            NBody.ROW,
            Mandelbrot.ROW,
            Branches.DIVERGENT,
            Branches.CURED,
            Launches.AWAITED,
            Launches.QUEUED,
            Upload.ROW,
            Download.ROW,
            Saxpy.ROW.onJvmDevice(1 << 22, Peer.STREAMS).withTargets(NEAR_STREAMS),
            JVM_MATMUL,
            TiledMatmul.ROW.onJvmDevice(512).withTargets(new Target.VersusRow(0.1, JVM_MATMUL)));

    private Rows() {}

    public static Row named(String name) {
        return ALL.stream().filter(row -> row.name().equals(name)).findFirst().orElseThrow();
    }
}
