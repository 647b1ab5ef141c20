package dev.kernelsmith.integration;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds the programs that a maintainer's machine may lack. CI installs them, and there their absence is a failure. */
final class Tools {
    private Tools() {}

    static Jdk jdk(int version) {
        String variable = "JDK" + version + "_HOME";
        Stream<Path> homes = Stream.of(
                        Stream.ofNullable(System.getenv(variable)).map(Path::of),
                        Stream.of(Jdk.CURRENT.home()),
                        Folders.list(Path.of("/usr/lib/jvm")).stream(),
                        Folders.list(Path.of("/Library/Java/JavaVirtualMachines")).stream()
                                .map(bundle -> bundle.resolve("Contents/Home")))
                .flatMap(some -> some);
        return homes.filter(home -> isJdk(home, version))
                .findFirst()
                .map(Jdk::new)
                .orElseGet(() -> missing("JDK " + version + " was not found. Set " + variable + "."));
    }

    private static boolean isJdk(Path home, int version) {
        Path release = home.resolve("release");
        return Files.isExecutable(home.resolve("bin/javac"))
                && Files.isRegularFile(release)
                && Pattern.compile("JAVA_VERSION=\"" + version + "\\b")
                        .matcher(Folders.read(release))
                        .find();
    }

    static Path gradle() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "gradle"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> missing("Gradle is not on the PATH."));
    }

    /** Ends the test. */
    static <T> T missing(String reason) {
        if (Boolean.getBoolean("integration.skipNothing")) throw new AssertionError(reason);
        System.err.println("WARNING: An integration test is skipped. " + reason + " .ci/run skips none.");
        return Assumptions.abort(reason);
    }
}
