package dev.kernelsmith.natives;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One conda client on this machine. It only ever installs from conda-forge. */
record Conda(Path executable) {
    static final String NONE_FOUND = "conda-forge: no micromamba, mamba or conda is on the PATH";

    private static final int TIMEOUT_MINUTES = 15;
    private static final int LINES_OF_LOG = 6;

    /** The clients, the quickest first. */
    static List<Conda> find(Settings settings) {
        String[] path = settings.variable("PATH").orElse("").split(File.pathSeparator, -1);
        Stream<Path> onPath = Stream.of("micromamba", "mamba", "conda").flatMap(name -> search(path, name).stream());
        // A client set up as a shell function is not on the PATH, but leaves one of these.
        Stream<Path> named = Stream.of("MAMBA_EXE", "CONDA_EXE")
                .flatMap(name -> settings.variable(name).stream())
                .map(Path::of)
                .filter(Conda::isProgram);
        return Stream.concat(onPath, named).distinct().map(Conda::new).toList();
    }

    private static Optional<Path> search(String[] directories, String name) {
        return Stream.of(directories)
                .filter(directory -> !directory.isEmpty())
                .flatMap(directory -> Stream.of("", ".exe", ".bat").map(suffix -> new File(directory, name + suffix)))
                .filter(File::isFile)
                .map(File::toPath)
                .filter(Conda::isProgram)
                .findFirst();
    }

    private static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    String describe() {
        return "conda-forge through " + executable;
    }

    /** Creates an environment at {@code prefix}, which must not exist. The client checks each package's checksum. */
    void create(Path prefix, Platform platform, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(executable.toString(), "create", "--yes"));
        command.addAll(List.of("--prefix", prefix.toString(), "--override-channels", "--channel", "conda-forge"));
        command.addAll(List.of(arguments));
        Path log = prefix.resolveSibling(prefix.getFileName() + ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        // Every client reads this variable, whereas only recent ones have --platform.
        builder.environment().put("CONDA_SUBDIR", platform.condaSubdir);
        builder.environment().put("CONDA_REGISTER_ENVS", "false");
        builder.environment().put("MAMBA_REGISTER_ENVS", "false");
        try {
            int status = await(builder.start());
            if (status != 0) throw new IOException("it exited with status " + status + tail(log));
        } finally {
            Files.deleteIfExists(log);
        }
    }

    private static int await(Process process) throws IOException {
        try {
            process.getOutputStream().close();
            if (process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) return process.exitValue();
            throw new IOException("it did not finish in " + TIMEOUT_MINUTES + " minutes");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } finally {
            process.destroyForcibly();
        }
    }

    private static String tail(Path log) throws IOException {
        List<String> lines = new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> "\n      " + line.strip())
                .toList();
        return String.join("", lines.subList(Math.max(0, lines.size() - LINES_OF_LOG), lines.size()));
    }
}
