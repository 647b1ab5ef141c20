package dev.kernelsmith.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The random kernels that run in every build, and the machinery that would show a fault in them. */
class RandomKernelsTest {
    private static final int KERNELS = 300;

    /** How many of them are also built in each other way. That changes only the WGSL, so the JVM sits those out. */
    private static final int REBUILT = 50;

    @Test
    void giveJavasAnswer() {
        List<Batch> batches = Arrays.stream(Build.values())
                .flatMap(build -> Batch.covering(0, build == Build.OPTIMISED ? KERNELS : REBUILT, build).stream())
                .toList();
        List<Batch.Failure> failures = RandomKernels.inParallel(
                        batches,
                        batch -> batch.compileAndRun(
                                batch.build() == Build.OPTIMISED ? Device.selected() : Device.webGpu()))
                .stream()
                .flatMap(List::stream)
                .toList();
        if (!failures.isEmpty()) {
            fail(
                    "%d failures. The first, shrunk:%n%s",
                    failures.size(), failures.get(0).shrunk(Duration.ofMinutes(1)));
        }
    }

    @Test
    void aSeedFixesItsKernel() {
        assertThat(Program.generate(7).source("A"))
                .isEqualTo(Program.generate(7).source("A"))
                .isNotEqualTo(Program.generate(8).source("A"));
    }

    @OnEveryDevice
    void aPackedKernelMatchesItselfAndNoOther(Device device, @TempDir Path folder) throws IOException {
        List<Batch> batches = Batch.covering(0, 2, Build.OPTIMISED);
        RandomKernels.pack(batches, folder.resolve("kernels.jar"));
        try (Classes classes = Classes.in(folder.resolve("kernels.jar"))) {
            assertThat(batches.get(0).run(classes, List.of(device))).isEmpty();
            KernelMethod first = classes.kernel(Build.OPTIMISED.className(0), "run");
            KernelMethod second = classes.kernel(Build.OPTIMISED.className(1), "run");
            assertThat(new Comparison(first, second, device.gpu()).difference(0))
                    .isPresent();
        }
    }

    @Test
    void shrinkingKeepsLittleButTheCause() {
        Predicate<Program> fails = program -> program.root().toString().contains(">>>=") && Batch.isJava(program);
        Program large = LongStream.range(0, KERNELS)
                .mapToObj(Program::generate)
                .filter(fails)
                .findFirst()
                .orElseThrow();
        Program small = Shrinker.shrink(large, fails, Duration.ofMinutes(2));
        assertThat(small).matches(fails);
        assertThat(small.root().size())
                .as("nodes in %s", small)
                .isLessThan(Math.min(20, large.root().size() / 2));
    }
}
