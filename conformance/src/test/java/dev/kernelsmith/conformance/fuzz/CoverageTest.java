package dev.kernelsmith.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.processor.optimise.Pass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The random kernels reach all of the optimiser. */
class CoverageTest {
    private static final int SEEDS = 70;

    @Test
    void everyKindOfVariantRuns() {
        List<Program> programs = Batch.covering(0, SEEDS, Build.OPTIMISED).stream()
                .flatMap(batch -> batch.programs().stream())
                .toList();
        try (Classes classes = Classes.temporary()) {
            assertThat(Build.OPTIMISED.compile(programs, classes)).isEmpty();
            assertThat(new Batch(programs, Build.OPTIMISED).run(classes, Device.webGpu()))
                    .isEmpty();
            assertThat(classes.opened().stream()
                            .flatMap(name -> Stream.of(name.split("\\.")))
                            .distinct())
                    .contains("small", "large", "x2", "x4", "vec4", "subgroups", "aliased", "windowed");
            assertThat(classes.opened()).anyMatch(name -> name.endsWith(".run.wgsl"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyPassChangesSomeKernel(Pass pass) throws IOException {
        int seed = 0;
        while (seed < SEEDS && shaders(seed, "").equals(shaders(seed, pass.toString()))) seed++;
        assertThat(seed).isLessThan(SEEDS);
    }

    private static Map<Path, String> shaders(long seed, String disabled) throws IOException {
        try (Classes classes = Classes.temporary()) {
            assertThat(Javac.compile(
                            classes.path(),
                            List.of("-proc:only", "-Akernelsmith.disablePasses=" + disabled),
                            List.of(Javac.source(
                                    "Random", Program.generate(seed).source("Random")))))
                    .isEmpty();
            Map<Path, String> shaders = new TreeMap<>();
            for (Path file : classes.files()) {
                if (file.toString().endsWith(".wgsl")) shaders.put(file.getFileName(), Files.readString(file));
            }
            return shaders;
        }
    }
}
