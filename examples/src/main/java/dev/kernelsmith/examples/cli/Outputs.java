package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The rules for a command's output files, with the option that relaxes one of them. */
final class Outputs {
    @Option(names = "--force", description = "Replaces an output file that exists")
    boolean force;

    /** The file that the user named, or else a free name like {@code fallback}. */
    OutputFile namedOr(@Nullable Path named, String fallback) {
        return named == null ? OutputFile.numbered(Path.of(fallback)) : named(named);
    }

    OutputFile named(Path path) {
        return new OutputFile(path, force);
    }

    /** Not even {@code --force} replaces the input, under whatever name or link. */
    static void requireDifferent(@Nullable Path input, @Nullable Path output) {
        if (input == null || output == null || !Files.exists(input) || !Files.exists(output)) return;
        try {
            if (Files.isSameFile(input, output)) {
                throw new ExampleException(output + " is the input. Name another file for the output.");
            }
        } catch (IOException e) {
            throw new ExampleException("Cannot tell whether " + output + " is the input (" + e + ").", e);
        }
    }
}
