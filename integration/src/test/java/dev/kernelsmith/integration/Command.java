package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program to run, as a user would from a shell. */
final class Command {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final ProcessBuilder builder;

    /** What a program has printed on either stream, and how it ended. */
    record Result(int status, String output) {}

    /** @param words each is a word, or a list of words */
    Command(Path folder, Object... words) {
        builder = new ProcessBuilder(Stream.of(words).flatMap(Command::words).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        // Those of the build that runs the tests are not the user's.
        environment.keySet().removeIf(name -> name.startsWith("MAVEN_") || name.startsWith("GIT_"));
        environment.put("MAVEN_OPTS", String.join(" ", Jdk.SHORT_LIVED));
        environment.put("GALLIVM_PERF", "nopt");
        // Mesa complains if this is unset.
        environment.putIfAbsent("XDG_RUNTIME_DIR", folder.toString());
    }

    private static Stream<String> words(Object word) {
        return word instanceof List<?> list ? list.stream().flatMap(Command::words) : Stream.of(word.toString());
    }

    Command with(String variable, Object value) {
        builder.environment().put(variable, value.toString());
        return this;
    }

    Result run() {
        try {
            Path log = Files.createTempFile("command", ".log");
            Process process = builder.redirectOutput(log.toFile()).start();
            try {
                process.getOutputStream().close();
                boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
                String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
                assertThat(ended)
                        .as("%s has ended, after%n%s", builder.command(), output)
                        .isTrue();
                return new Result(process.exitValue(), output);
            } finally {
                process.destroyForcibly();
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** {@return the output} */
    String succeeds() {
        return ends(true);
    }

    /** {@return the output} */
    String fails() {
        return ends(false);
    }

    private String ends(boolean well) {
        Result result = run();
        if (well != (result.status() == 0)) {
            throw new AssertionError(
                    String.join(" ", builder.command()) + "\nended with " + result.status() + ":\n" + result.output());
        }
        return result.output();
    }
}
