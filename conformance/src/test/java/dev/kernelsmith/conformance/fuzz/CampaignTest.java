package dev.kernelsmith.conformance.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Scanner;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A long run names what goes wrong, and goes on. */
@Tag("thorough")
class CampaignTest {
    @TempDir
    Path scratch;

    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    /** Stands in for a worker, and has the mishaps that its arguments name, such as {@code crashes=3}. */
    static final class Unlucky {
        public static void main(String[] arguments) throws InterruptedException {
            List<String> mishaps = List.of(arguments);
            if (mishaps.contains("has-no-device")) throw new IllegalStateException("no adapter");
            Message.of(Message.Type.IDLE).sendTo(System.out);
            for (Scanner orders = new Scanner(System.in, UTF_8); orders.hasNextLine(); ) {
                Message order = Message.parse(orders.nextLine()).orElseThrow();
                List<String> seeds = Arrays.stream(order.words()).skip(1).toList();
                if (seeds.stream().anyMatch(seed -> mishaps.contains("crashes-compiling=" + seed))) System.exit(3);
                for (String seed : seeds) {
                    System.out.print("a driver's chatter, without a line's end");
                    Message.of(Message.Type.STARTS, seed).sendTo(System.out);
                    if (mishaps.contains("crashes=" + seed)) throw new IllegalStateException("device lost");
                    if (mishaps.contains("hangs=" + seed))
                        Thread.currentThread().join();
                    if (mishaps.contains("differs=" + seed))
                        Message.of(Message.Type.FAILS, "wrong").sendTo(System.out);
                    Message.of(Message.Type.ENDS, seed, 1, 1).sendTo(System.out);
                }
                Message.of(Message.Type.IDLE).sendTo(System.out);
            }
        }
    }

    @Test
    void crashesAreNamedAndAllOtherSeedsStillRun() throws InterruptedException {
        Summary summary = run(60, Duration.ofMinutes(1), "crashes=3", "crashes-compiling=40", "differs=7");
        assertThat(summary.isClean()).isFalse();
        assertThat(summary.toString())
                .contains("Crashes in elementwise: 3\n", "Crashes in row-sweep: 40\n", "Mismatches in independent: 7\n")
                .endsWith("60 of 60 kernels ran: 1 mismatches, 2 crashes");
        assertThat(log.toString(UTF_8)).contains("Seed 3,", "device lost", "Seed 40,", "status 3");
    }

    @Test
    void aSilentWorkerIsEnded() throws InterruptedException {
        assertThat(run(1, Duration.ofMillis(500), "hangs=0").toString()).contains("Crashes in independent: 0\n");
        assertThat(log.toString(UTF_8)).contains("Seed 0,", "silent");
    }

    @Test
    void aRunWithoutADeviceBlamesNoSeedAndIsNotClean() throws InterruptedException {
        Summary summary = run(5, Duration.ofMinutes(1), "has-no-device");
        assertThat(summary.isClean()).isFalse();
        assertThat(summary.toString()).endsWith("0 of 5 kernels ran: 0 mismatches, 0 crashes");
        assertThat(log.toString(UTF_8)).contains("no adapter");
    }

    @Test
    void theCommandRunsOneFamilyInRealWorkers() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(WorkerProcess.command(RandomKernels.class, scratch, List.of()));
        command.addAll(
                command.size() - 1,
                List.of(
                        "-Dconformance.families=chains",
                        "-Dconformance.builds=optimised",
                        "-Dconformance.devices=jvm"));
        command.addAll(List.of("run", "0", "2"));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .containsPattern("chains +2 +0 +0 +100.0%")
                .contains("2 of 2 kernels ran");
        assertThat(process.waitFor()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"families, floats", "builds, fast", "workers, 0", "shrinkSeconds, -1", "patienceSeconds, long"})
    void aBadSettingIsNamed(String name, String value) {
        Properties properties = new Properties();
        properties.setProperty("conformance." + name, value);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.from(properties))
                .withMessageContainingAll(name, "'" + value + "'");
    }

    private Summary run(int seeds, Duration patience, String... mishaps) throws InterruptedException {
        List<Job> jobs = Job.covering(LongStream.range(0, seeds).boxed().toList(), List.of(Build.OPTIMISED));
        List<String> command = WorkerProcess.command(Unlucky.class, scratch, List.of(mishaps));
        try (Campaign campaign =
                new Campaign(jobs, command, jobs.size(), patience, new PrintStream(log, true, UTF_8))) {
            campaign.run();
            return campaign.summary();
        }
    }
}
