package dev.kernelsmith.benchmarks.peers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Compiles CUDA C with the {@code nvcc} on the PATH. */
final class Nvcc {
    /** Kernelsmith's default floats may flush subnormals, and divide and take roots to a few ULP. CUDA's get the same. */
    private static final List<String> FLAGS = List.of("-O3", "-ftz=true", "-prec-div=false", "-prec-sqrt=false");

    private static final Map<List<String>, byte[]> COMPILED = new ConcurrentHashMap<>();

    private Nvcc() {}

    /** The release, such as {@code V13.0.88}. */
    static String version() {
        try {
            return run(List.of("--version")).replaceFirst("(?s).*release [^,]*, (\\S+).*", "$1");
        } catch (IOException e) {
            throw new UnavailableException("nvcc does not run: " + e.getMessage(), e);
        }
    }

    /** Machine code for an architecture such as {@code sm_90}. */
    static byte[] compile(String source, String architecture) {
        return COMPILED.computeIfAbsent(List.of(source, architecture), key -> {
            try {
                return compileAnew(source, architecture);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static byte[] compileAnew(String source, String architecture) throws IOException {
        Path folder = Files.createTempDirectory("kernelsmith-nvcc");
        Path input = folder.resolve("kernel.cu");
        Path output = folder.resolve("kernel.cubin");
        try {
            Files.writeString(input, source);
            List<String> arguments = new ArrayList<>(FLAGS);
            arguments.addAll(List.of("-arch=" + architecture, "-cubin", "-o", output.toString(), input.toString()));
            run(arguments);
            return Files.readAllBytes(output);
        } finally {
            Folders.delete(folder);
        }
    }

    private static String run(List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("nvcc"));
        command.addAll(arguments);
        return Programs.run(command);
    }
}
