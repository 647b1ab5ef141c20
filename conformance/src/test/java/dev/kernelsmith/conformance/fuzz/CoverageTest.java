package dev.kernelsmith.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.conformance.fuzz.generator.Family;
import dev.kernelsmith.conformance.fuzz.generator.Program;
import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import dev.kernelsmith.processor.pipeline.Pass;
import dev.kernelsmith.runtime.Profiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The random kernels reach all of the optimiser. */
@Tag("thorough")
class CoverageTest {
    private static final int SEEDS = 70;

    /** Those with no pass disabled, by seed. */
    private static final Map<Long, Map<Path, String>> OPTIMISED = new HashMap<>();

    @OnTranslatedCode
    void everyKindOfVariantRuns(Device device) {
        Set<String> missing =
                new HashSet<>(Set.of("small", "large", "x2", "x4", "aliased", "windowed", "proved", "aligned", "run"));
        if (device.extension().equals(".wgsl")) missing.addAll(Set.of("vec4", "subgroups"));
        List<Profiler> profilers = new ArrayList<>();
        try (Gpus gpus = new Gpus(gpu -> profilers.add(gpu.profile()))) {
            // Few kernels have an x2, a large or an aligned variant.
            List<Long> seeds = LongStream.concat(LongStream.of(20, 50, 1056, 1246, 1245), LongStream.range(0, SEEDS))
                    .distinct()
                    .boxed()
                    .toList();
            for (int first = 0; first < SEEDS && !missing.isEmpty(); first += 7) {
                Batch batch = new Job(seeds.subList(first, first + 7), Build.OPTIMISED).batch();
                try (Classes classes = Classes.temporary()) {
                    assertThat(Build.OPTIMISED.compile(batch.programs(), classes))
                            .isEmpty();
                    assertThat(batch.run(classes, List.of(device), gpus, Batch.UNOBSERVED))
                            .isEmpty();
                    profilers.stream()
                            .flatMap(profiler -> profiler.kernels().stream())
                            .flatMap(kernel -> kernel.variants().keySet().stream())
                            .forEach(name -> missing.removeAll(variantsIn(name)));
                }
            }
        }
        assertThat(missing).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void everyPassChangesSomeKernel(Pass pass) throws IOException {
        // The first seeds have no doubles, no images, no plain divisors and no crowded sums.
        List<Long> seeds = switch (pass) {
            case SHARE_DIVISORS -> Family.seeds(List.of(Family.EXACT_FLOATS), 0, SEEDS);
            case DIVIDE_AT_LAUNCH -> Family.seeds(List.of(Family.STENCILS), 0, SEEDS);
            case SPLIT_INTERIOR, ALIGN_ROWS -> Family.seeds(List.of(Family.WINDOWS), 0, SEEDS);
            case COMBINE_ATOMICS, STORE_LATE, COMBINE_STORES, LOAD_RUNS, PLAIN_STEPS ->
                Family.seeds(List.of(Family.SHORTCUTS), Family.FIRST_SHORTCUT_SEED, SEEDS);
            default -> LongStream.range(0, SEEDS).boxed().toList();
        };
        int unchanged = 0;
        for (long seed : seeds) {
            if (!optimised(seed).equals(shaders(seed, pass.toString()))) break;
            unchanged++;
        }
        assertThat(unchanged).isLessThan(SEEDS);
    }

    /** The variant that has no name of its own goes by the kernel's. */
    private static List<String> variantsIn(String file) {
        return file.matches(".*\\.run\\.(wgsl|ptx)")
                ? List.of("run")
                : List.of(file.replace(".run.", ".").split("[.#]"));
    }

    private static Map<Path, String> optimised(long seed) throws IOException {
        if (!OPTIMISED.containsKey(seed)) OPTIMISED.put(seed, shaders(seed, ""));
        return OPTIMISED.get(seed);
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
                if (file.toString().matches(".*\\.(wgsl|ptx)")) shaders.put(file.getFileName(), Files.readString(file));
            }
            return shaders;
        }
    }
}
