package dev.kernelsmith.conformance.fuzz;

import dev.kernelsmith.conformance.fuzz.generator.Family;
import dev.kernelsmith.conformance.fuzz.generator.Program;
import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Javac;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.JavaFileObject;

/** A way to compile a program. */
enum Build {
    OPTIMISED(true, false),
    UNOPTIMISED(false, false),
    BYTECODE(true, true),
    BYTECODE_UNOPTIMISED(false, true),
    /** The kernel takes its arguments in records of arrays. */
    RECORDS(true, false),
    /** The kernel also returns a value, unless it is cooperative. */
    RESULTS(true, false);

    private final boolean optimises;

    /** Whether all the code is in a class that was compiled before the kernel. */
    private final boolean precompiles;

    Build(boolean optimises, boolean precompiles) {
        this.optimises = optimises;
        this.precompiles = precompiles;
    }

    String className(long seed) {
        return "Random" + seed + "_" + ordinal();
    }

    /** The class whose kernel, run as Java or on the JVM device, gives the right answer. */
    String referenceName(long seed) {
        return className(seed) + (this == RECORDS ? "Plain" : "");
    }

    /** The program in one file, for a reader. */
    String source(Program program) {
        String name = className(program.seed());
        if (this == RESULTS && Family.of(program.seed()) != Family.COOPERATIVE) return program.withResult(name);
        return this == RECORDS ? program.withRecords(name) : program.source(name);
    }

    /** Returns the errors. */
    List<String> compile(List<Program> programs, Classes output) {
        for (boolean debugInformation : List.of(true, false)) {
            List<JavaFileObject> libraries = programs.stream()
                    .filter(program -> precompiles && debugInformation == (program.seed() % 2 == 0))
                    .map(this::library)
                    .toList();
            if (libraries.isEmpty()) continue;
            List<String> errors =
                    Javac.compile(output.path(), List.of("-proc:none", debugInformation ? "-g" : "-g:none"), libraries);
            if (!errors.isEmpty()) {
                return errors;
            }
        }
        if (this == RECORDS) {
            List<String> errors = compileReferences(programs, output);
            if (!errors.isEmpty()) {
                return errors;
            }
        }
        List<String> options = optimises ? List.of() : List.of("-Akernelsmith.disablePasses=all");
        List<String> errors = Javac.compile(
                output.path(), options, programs.stream().map(this::kernel).toList());
        List<Path> files = output.files();
        programs.stream().filter(program -> program.seed() % 3 == 0).forEach(program -> avoidVectors(program, files));
        return errors;
    }

    /** Only a cooperative kernel needs its launcher, since plain Java cannot run it. */
    private List<String> compileReferences(List<Program> programs, Classes output) {
        List<String> errors = new ArrayList<>();
        for (boolean launched : List.of(true, false)) {
            List<JavaFileObject> sources = programs.stream()
                    .filter(program -> launched == (Family.of(program.seed()) == Family.COOPERATIVE))
                    .map(program ->
                            Javac.source(referenceName(program.seed()), program.source(referenceName(program.seed()))))
                    .toList();
            if (!sources.isEmpty())
                errors.addAll(Javac.compile(output.path(), launched ? List.of() : List.of("-proc:none"), sources));
        }
        return errors;
    }

    /** Vulkan always takes a variant with vectors. Its twin for other back ends has the same interface, so it can stand in. */
    private void avoidVectors(Program program, List<Path> files) {
        for (Path file : files) {
            String name = file.getFileName().toString();
            if (!name.startsWith(className(program.seed()) + "Gpu.") || !name.endsWith(".vec4.wgsl")) continue;
            try {
                Files.copy(file.resolveSibling(name.replace(".vec4", "")), file, StandardCopyOption.REPLACE_EXISTING);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private JavaFileObject library(Program program) {
        String name = className(program.seed()) + "Library";
        return Javac.source(name, program.library(name));
    }

    private JavaFileObject kernel(Program program) {
        String name = className(program.seed());
        return Javac.source(name, precompiles ? program.caller(name, name + "Library") : source(program));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
