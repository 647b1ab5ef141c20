package dev.kernelsmith.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.kernelsmith.conformance.fuzz.generator.Family;
import dev.kernelsmith.conformance.fuzz.generator.Launches;
import dev.kernelsmith.conformance.fuzz.generator.Program;
import dev.kernelsmith.conformance.fuzz.generator.Shrinker;
import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The random kernels that run in every build, and the machinery that would show a fault in them. */
class RandomKernelsTest {
    private static final List<Build> OTHER_BUILDS =
            List.of(Build.UNOPTIMISED, Build.BYTECODE, Build.BYTECODE_UNOPTIMISED);

    @Test
    void giveJavasAnswer() {
        assertNoFailure(Family.seeds(List.of(Family.values()), 0, 28), 7);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "EXACT_FLOATS, 18, 2",
        "DEFAULT_FLOATS, 18, 2",
        "CHAINS, 16, 2",
        "LOCAL_ARRAYS, 3, 1",
        "STENCILS, 12, 1",
        "WINDOWS, 3, 1"
    })
    @Tag("thorough")
    void giveJavasAnswerInFamily(Family family, int kernels, int rebuilt) {
        assertNoFailure(Family.seeds(List.of(family), 0, kernels), rebuilt);
    }

    @Test
    void giveJavasAnswerWithTheirArgumentsInRecords() {
        List<Long> seeds = Stream.of(Family.ELEMENTWISE, Family.COOPERATIVE, Family.STENCILS)
                .flatMap(family -> Family.seeds(List.of(family), 1000, 1).stream())
                .toList();

        assertThat(new Job(seeds, Build.RECORDS).batch().compileAndRun(Device.selected()))
                .isEmpty();
    }

    @Test
    void giveJavasResultWhenTheyReturnAValue() {
        List<Long> seeds = Stream.of(Family.ELEMENTWISE, Family.PLANE_SWEEP, Family.STENCILS)
                .flatMap(family -> Family.seeds(List.of(family), 1000, 1).stream())
                .toList();

        assertThat(new Job(seeds, Build.RESULTS).batch().compileAndRun(Device.selected()))
                .isEmpty();
    }

    @Test
    void agreeOnSlicesThatOverlapInPart() {
        assertNoFailure(Family.seeds(List.of(Family.INDEPENDENT), Launches.FIRST_SHIFTED_SEED, 3), 0);
    }

    /** A reference that excused too much would find nothing. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({"EXACT_FLOATS", "DEFAULT_FLOATS"})
    @Tag("thorough")
    void mostInvocationsWithFloatsAreCompared(Family family) {
        Batch batch = new Job(Family.seeds(List.of(family), 0, 20), Build.OPTIMISED).batch();
        List<Device> freest = List.of(Device.of(Device.Kind.SOFTWARE));
        List<Share> shares = new ArrayList<>();
        try (Classes classes = Classes.temporary()) {
            List<JavaFileObject> sources = batch.programs().stream()
                    .map(program -> Javac.source("R" + program.seed(), program.source("R" + program.seed())))
                    .toList();
            assertThat(Javac.compile(classes.path(), List.of("-proc:none"), sources))
                    .isEmpty();
            for (Program program : batch.programs()) {
                shares.add(
                        new Comparison(program.seed(), classes.kernel("R" + program.seed(), "run")).compared(freest));
            }
        }
        assertThat(shares.stream().reduce(Share.NONE, Share::plus).percent()).isStrictlyBetween(85.0, 100.0);
    }

    @OnEveryDevice
    void aPackedKernelMatchesItselfAndNoOther(Device device, @TempDir Path folder) throws IOException {
        Job job = new Job(List.of(0L, 1L), Build.OPTIMISED);
        RandomKernels.pack(List.of(job), folder.resolve("kernels.jar"));
        try (Classes classes = Classes.in(folder.resolve("kernels.jar"));
                Gpus gpus = new Gpus()) {
            assertThat(job.batch().run(classes, List.of(device), gpus, Batch.UNOBSERVED))
                    .isEmpty();
            KernelMethod first = classes.kernel(Build.OPTIMISED.className(0), "run");
            KernelMethod second = classes.kernel(Build.OPTIMISED.className(1), "run");
            assertThat(new Comparison(0, first).difference(second, device, device.gpu()))
                    .isPresent();
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"INDEPENDENT, >>>=", "EXACT_FLOATS, Math.fma(", "CHAINS, Unsigned(", "LOCAL_ARRAYS, Arrays.fill("})
    @Tag("thorough")
    void shrinkingKeepsLittleButTheCause(Family family, String cause) {
        Predicate<Program> fails = program -> program.root().toString().contains(cause) && Batch.isJava(program);
        Program large = Family.seeds(List.of(family), 0, 300).stream()
                .map(Program::generate)
                .filter(program -> program.root().size() > 30 && fails.test(program))
                .findFirst()
                .orElseThrow();
        Program small = Shrinker.shrink(large, fails, Duration.ofMinutes(2));
        assertThat(small).matches(fails);
        assertThat(small.root().size())
                .as("nodes in %s", small)
                .isLessThan(Math.min(20, large.root().size() / 2));
    }

    /** The first few seeds are also built in each other way. That changes only the translation, so the JVM sits those out. */
    private static void assertNoFailure(List<Long> seeds, int rebuilt) {
        Queue<Job> jobs = new ConcurrentLinkedQueue<>(Job.covering(seeds, List.of(Build.OPTIMISED)));
        jobs.addAll(Job.covering(seeds.subList(0, rebuilt), OTHER_BUILDS));
        List<CompletableFuture<List<Failure>>> threads = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> drain(jobs), work -> new Thread(work).start()))
                .limit(Math.min(jobs.size(), Runtime.getRuntime().availableProcessors()))
                .toList();
        List<Failure> failures =
                threads.stream().flatMap(thread -> thread.join().stream()).toList();
        if (!failures.isEmpty()) {
            try (Gpus gpus = new Gpus()) {
                fail(
                        "%d failures. The first, shrunk:%n%s",
                        failures.size(), failures.get(0).shrunk(Duration.ofSeconds(30), gpus));
            }
        }
    }

    private static List<Failure> drain(Queue<Job> jobs) {
        List<Failure> failures = new ArrayList<>();
        try (Gpus gpus = new Gpus()) {
            for (Job job = jobs.poll(); job != null; job = jobs.poll()) {
                List<Device> devices = job.build() == Build.OPTIMISED ? Device.selected() : Device.translated();
                failures.addAll(job.batch().compileAndRun(devices, gpus, Batch.UNOBSERVED));
            }
        }
        return failures;
    }
}
