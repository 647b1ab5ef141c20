package dev.kernelsmith.conformance.fuzz;

import dev.kernelsmith.conformance.fuzz.generator.Family;
import dev.kernelsmith.conformance.fuzz.generator.Program;
import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.KernelMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Some programs that are compiled together, in one way. */
record Batch(List<Program> programs, Build build) {
    static final Observer UNOBSERVED = new Observer() {};

    /** Is told of each program as it runs. */
    interface Observer {
        default void starts(long seed) {}

        default void ends(long seed, List<Failure> failures, Share compared) {}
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

    /** Opens devices of its own, so that batches can run side by side. */
    List<Failure> compileAndRun(List<Device> devices) {
        try (Gpus gpus = new Gpus()) {
            return compileAndRun(devices, gpus, UNOBSERVED);
        }
    }

    List<Failure> compileAndRun(List<Device> devices, Gpus gpus, Observer observer) {
        try (Classes classes = Classes.temporary()) {
            List<String> errors = build.compile(programs, classes);
            if (errors.isEmpty()) {
                return run(classes, devices, gpus, observer);
            }
            if (programs.size() == 1) {
                List<Failure> refusal = devices.stream()
                        .limit(1)
                        .map(device -> new Failure(programs.get(0), build, device, Failure.REFUSED + errors.get(0)))
                        .toList();
                observer.ends(programs.get(0).seed(), refusal, Share.NONE);
                return refusal;
            }
        }
        return programs.stream()
                .flatMap(program -> new Batch(List.of(program), build).compileAndRun(devices, gpus, observer).stream())
                .toList();
    }

    List<Failure> run(Classes classes, List<Device> devices, Gpus gpus, Observer observer) {
        List<Failure> all = new ArrayList<>();
        for (Program program : programs) {
            observer.starts(program.seed());
            KernelMethod kernel = classes.kernel(build.className(program.seed()), "run");
            Comparison comparison =
                    new Comparison(program.seed(), classes.kernel(build.referenceName(program.seed()), "run"));
            List<Failure> failures = new ArrayList<>();
            for (Device device : devices) {
                Device steered =
                        device.runsTranslatedCode() ? device.in(mode(program.seed(), classes, device)) : device;
                comparison
                        .difference(kernel, device, gpus.get(steered))
                        .ifPresent(what -> failures.add(new Failure(program, build, device, what)));
            }
            observer.ends(program.seed(), failures, comparison.compared(devices));
            all.addAll(failures);
        }
        return all;
    }

    /** What steers a seed's kernel to one of its variants. Odd seeds pass an array twice, which forbids streaming. */
    static Device.Mode usualMode(long seed) {
        if (seed % 2 == 0 && Family.of(seed) == Family.COOPERATIVE) return Device.Mode.WITHOUT_SUBGROUPS;
        if (seed % 2 == 0 && Family.of(seed) == Family.ELEMENTWISE) return Device.Mode.WITH_SMALL_BUFFERS;
        return seed % 5 < 3 ? Device.Mode.AS_FOR_LARGE_GRIDS : Device.Mode.AS_IT_IS;
    }

    private Device.Mode mode(long seed, Classes classes, Device device) {
        Device.Mode usual = usualMode(seed);
        // A kernel that returns a value is not streamed.
        if (build == Build.RESULTS && usual == Device.Mode.WITH_SMALL_BUFFERS) return Device.Mode.AS_FOR_LARGE_GRIDS;
        boolean goesByGrid = usual == Device.Mode.AS_FOR_LARGE_GRIDS || usual == Device.Mode.AS_IT_IS;
        return goesByGrid
                        && seed % 2 == 0
                        && Stream.of("Gpu.run.x2", "Gpu.run.proved.x2", "Gpu.run.proved.aligned.x2")
                                .anyMatch(variant -> classes.has(build.className(seed) + variant + device.extension()))
                ? Device.Mode.AS_FOR_MEDIUM_GRIDS
                : usual;
    }
}
