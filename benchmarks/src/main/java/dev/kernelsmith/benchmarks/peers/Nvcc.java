package dev.kernelsmith.benchmarks.peers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles CUDA C with the {@code nvcc} on the PATH. */
final class Nvcc {
    /** Kernelsmith's default floats may flush subnormals, and divide and take roots to a few ULP. CUDA's get the same. */
    private static final List<String> FLAGS = List.of("-O3", "-ftz=true", "-prec-div=false", "-prec-sqrt=false");

    private Nvcc() {}

    /** The release, such as {@code V13.0.88}. */
    static String version() {
        try {
            return Programs.run(List.of("nvcc", "--version")).replaceFirst("(?s).*release [^,]*, (\\S+).*", "$1");
        } catch (IOException e) {
            throw new UnavailableException("nvcc does not run: " + e.getMessage(), e);
        }
    }

    /** Machine code for an architecture such as {@code sm_90}. */
    static byte[] compileKernel(String source, String architecture) {
        try {
            return Files.readAllBytes(compile(source, "kernel.cubin", "-arch=" + architecture, "-cubin"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A shared library, which lasts until the JVM ends. */
    static Path compileLibrary(String source, String architecture) {
        try {
            return compile(
                    source, System.mapLibraryName("peer"), "-arch=" + architecture, "-shared", "-Xcompiler=-fPIC");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path compile(String source, String outputName, String... options) throws IOException {
        Path folder = Files.createTempDirectory("kernelsmith-nvcc");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(folder)));
        Path output = folder.resolve(outputName);
        List<String> command = new ArrayList<>(List.of("nvcc", "-o", output.toString()));
        command.addAll(FLAGS);
        command.addAll(List.of(options));
        command.add(Files.writeString(folder.resolve("source.cu"), source).toString());
        Programs.run(command);
        return output;
    }
}
