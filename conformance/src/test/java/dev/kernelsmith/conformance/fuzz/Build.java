package dev.kernelsmith.conformance.fuzz;

import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Javac;
import java.util.List;
import java.util.Locale;

/** A way to compile a program. */
enum Build {
    OPTIMISED(true),
    UNOPTIMISED(false);

    private final boolean optimises;

    Build(boolean optimises) {
        this.optimises = optimises;
    }

    String className(long seed) {
        return "Random" + seed + "_" + ordinal();
    }

    /** Returns the errors. */
    List<String> compile(List<Program> programs, Classes output) {
        List<String> options = optimises ? List.of() : List.of("-Akernelsmith.disablePasses=all");
        return Javac.compile(
                output.path(),
                options,
                programs.stream()
                        .map(program ->
                                Javac.source(className(program.seed()), program.source(className(program.seed()))))
                        .toList());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
