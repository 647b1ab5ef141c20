package dev.kernelsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.benchmarks.model.Peer;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.model.Workload;
import dev.kernelsmith.benchmarks.peers.Session;
import dev.kernelsmith.benchmarks.rows.Rows;
import dev.kernelsmith.standin.Machine;
import dev.kernelsmith.standin.StandIns;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every row at its small size, on the peers that every machine has. The kernels, the launches and the solver also run as PTX. */
class WorkloadTest {
    @BeforeAll
    static void install() {
        StandIns.install(Machine.DEFAULT);
    }

    @AfterAll
    static void uninstall() {
        StandIns.uninstall();
    }

    static Stream<Arguments> rowsAndPeers() {
        return Rows.ALL.stream()
                // These differ from another row only in their size.
                .filter(row -> !row.name().matches("(build|cases)-2000|.*-3000|trees-100|terms-40|.gemm-.*"))
                .flatMap(row -> row.peers().stream()
                        .filter(peer -> row.subjects().contains(peer) || peer == Peer.STREAMS)
                        .filter(peer -> peer != Peer.PTX
                                || Rows.KERNELS.contains(row)
                                || row.name().matches(".*launch.*|dot.*|cg"))
                        .map(peer -> Arguments.of(row.name(), peer)));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("rowsAndPeers")
    void theCheckFailsUntilTheWorkIsDone(String name, Peer peer) {
        Row row = Rows.named(name);
        Workload workload = row.workload().apply(row.size(peer, true));
        try (Session session = peer.open(true)) {
            Runnable launch = peer.prepare(workload, session);
            session.readOutputs();
            assertThatThrownBy(() -> workload.check(2)).hasMessageContaining("wrong result");

            launch.run();
            launch.run();
            session.finish();
            session.readOutputs();
            workload.check(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"saxpy", "queued-launches"})
    void aLostLaunchIsNoticed(String name) {
        Row row = Rows.named(name);
        Workload workload = row.workload().apply(row.sizes().small());
        try (Session session = Peer.JVM.open(true)) {
            Peer.JVM.prepare(workload, session).run();
            session.readOutputs();
        }
        workload.check(1);
        assertThatThrownBy(() -> workload.check(2)).hasMessageContaining("wrong result");
    }
}
