package dev.kernelsmith.conformance.fuzz;

import dev.kernelsmith.conformance.fuzz.generator.Family;
import dev.kernelsmith.conformance.fuzz.generator.Program;
import dev.kernelsmith.conformance.fuzz.generator.Shrinker;
import dev.kernelsmith.conformance.harness.Device;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What went wrong with one program, on one device. */
record Failure(Program program, Build build, Device device, String what) {
    static final String REFUSED = "refused: ";

    /** The failure of the smallest program that was found in the time. */
    Failure shrunk(Duration limit, Gpus gpus) {
        Predicate<Program> failsAlike = candidate -> again(candidate, gpus)
                .filter(other -> isRefusal() ? other.isRefusal() && Batch.isJava(candidate) : !other.isRefusal())
                // On a lost device every candidate would fail.
                .filter(other -> gpus.allWork())
                .isPresent();
        return again(Shrinker.shrink(program, failsAlike, limit), gpus).orElse(this);
    }

    private boolean isRefusal() {
        return what.startsWith(REFUSED);
    }

    private Optional<Failure> again(Program candidate, Gpus gpus) {
        return new Batch(List.of(candidate), build)
                .compileAndRun(List.of(device), gpus, Batch.UNOBSERVED).stream().findFirst();
    }

    static String title(long seed, Build build) {
        return "Seed " + seed + ", " + Family.of(seed) + ", " + build;
    }

    String headline() {
        return title(program.seed(), build) + ", on " + device + ": " + what;
    }

    @Override
    public String toString() {
        return headline() + "\n" + build.source(program);
    }
}
