package dev.kernelsmith.conformance.fuzz;

import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.runtime.Gpu;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Some programs that are compiled together, in one way. */
record Batch(List<Program> programs, Build build) {
    private static final int SIZE = 25;
    private static final String REFUSED = "refused: ";

    /** What went wrong with one program, on one device. */
    record Failure(Program program, Build build, Device device, String what) {
        /** The failure of the smallest program that was found in the time. */
        Failure shrunk(Duration limit) {
            Predicate<Failure> alike = other -> other.what.startsWith(REFUSED) == what.startsWith(REFUSED);
            Program smallest = Shrinker.shrink(
                    program,
                    candidate ->
                            isJava(candidate) && again(candidate).filter(alike).isPresent(),
                    limit);
            return again(smallest).orElse(this);
        }

        private Optional<Failure> again(Program candidate) {
            return new Batch(List.of(candidate), build)
                    .compileAndRun(List.of(device)).stream().findFirst();
        }

        @Override
        public String toString() {
            return "Seed " + program.seed() + ", " + build + ", on " + device + ": " + what + "\n"
                    + program.source(build.className(program.seed()));
        }
    }

    static List<Batch> covering(long firstSeed, int count, Build build) {
        return IntStream.iterate(0, start -> start < count, start -> start + SIZE)
                .mapToObj(start -> LongStream.range(firstSeed + start, firstSeed + Math.min(count, start + SIZE))
                        .mapToObj(Program::generate)
                        .toList())
                .map(programs -> new Batch(programs, build))
                .toList();
    }

    static boolean isJava(Program program) {
        try (Classes classes = Classes.temporary()) {
            return Javac.compile(
                            classes.path(),
                            List.of("-proc:none"),
                            List.of(Javac.source("Plain", program.source("Plain"))))
                    .isEmpty();
        }
    }

    List<Failure> compileAndRun(List<Device> devices) {
        try (Classes classes = Classes.temporary()) {
            List<String> errors = build.compile(programs, classes);
            if (errors.isEmpty()) {
                return run(classes, devices);
            }
            if (programs.size() == 1) {
                return devices.stream()
                        .limit(1)
                        .map(device -> new Failure(programs.get(0), build, device, REFUSED + errors.get(0)))
                        .toList();
            }
        }
        return programs.stream()
                .flatMap(program -> new Batch(List.of(program), build).compileAndRun(devices).stream())
                .toList();
    }

    /** Each batch opens its own devices, so that batches can run side by side and their pipelines are freed. */
    List<Failure> run(Classes classes, List<Device> devices) {
        List<Failure> failures = new ArrayList<>();
        for (Device device : devices) {
            programs.stream()
                    .collect(Collectors.groupingBy(
                            program -> mode(program.seed(), classes), TreeMap::new, Collectors.toList()))
                    .forEach((mode, alike) -> {
                        try (Gpu gpu = device.in(device.isWebGpu() ? mode : Device.Mode.AS_IT_IS)
                                .open()) {
                            for (Program program : alike) {
                                KernelMethod kernel = classes.kernel(build.className(program.seed()), "run");
                                new Comparison(kernel, kernel, gpu)
                                        .difference(program.seed())
                                        .ifPresent(what -> failures.add(new Failure(program, build, device, what)));
                            }
                        }
                    });
        }
        return failures;
    }

    /** What steers a seed's kernel to one of its variants. Odd seeds pass an array twice, which forbids streaming. */
    private Device.Mode mode(long seed, Classes classes) {
        if (seed % 2 == 0) {
            if (Family.of(seed) == Family.COOPERATIVE) return Device.Mode.WITHOUT_SUBGROUPS;
            if (Family.of(seed) == Family.ELEMENTWISE) return Device.Mode.WITH_SMALL_BUFFERS;
            if (classes.has(build.className(seed) + "Gpu.run.x2.wgsl")) return Device.Mode.AS_FOR_MEDIUM_GRIDS;
        }
        return seed % 5 < 3 ? Device.Mode.AS_FOR_LARGE_GRIDS : Device.Mode.AS_IT_IS;
    }

    @Override
    public String toString() {
        return "seeds " + programs.get(0).seed() + " to "
                + programs.get(programs.size() - 1).seed() + ", " + build;
    }
}
