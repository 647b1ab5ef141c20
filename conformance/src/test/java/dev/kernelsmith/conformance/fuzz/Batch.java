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
import java.util.function.Predicate;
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
            try (Gpu usual = device.open();
                    Gpu large = device.in(Device.Mode.AS_FOR_LARGE_GRIDS).open()) {
                for (Program program : programs) {
                    KernelMethod kernel = classes.kernel(build.className(program.seed()), "run");
                    new Comparison(kernel, kernel, program.seed() % 5 < 3 ? large : usual)
                            .difference(program.seed())
                            .ifPresent(what -> failures.add(new Failure(program, build, device, what)));
                }
            }
        }
        return failures;
    }

    @Override
    public String toString() {
        return "seeds " + programs.get(0).seed() + " to "
                + programs.get(programs.size() - 1).seed() + ", " + build;
    }
}
