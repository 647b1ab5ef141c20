package dev.kernelsmith.integration;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An installed JDK. */
record Jdk(Path home) {
    static final Jdk CURRENT = new Jdk(Path.of(System.getProperty("java.home")));
    /** These programs end before the JVM's optimising compiler would pay for itself. */
    static final List<String> SHORT_LIVED = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    /** Runs a program on the software adapter, which really executes the WGSL. */
    Command java(Path folder, Object... arguments) {
        return new Command(
                folder, home.resolve("bin/java"), SHORT_LIVED, "-Dkernelsmith.device=software", List.of(arguments));
    }

    Command javac(Path folder, Object... arguments) {
        List<String> options = SHORT_LIVED.stream().map(option -> "-J" + option).toList();
        return new Command(folder, home.resolve("bin/javac"), options, List.of(arguments));
    }

    /** @param entries each is a file or folder, or a list of them */
    static String path(Object... entries) {
        return Stream.of(entries)
                .map(entry -> entry instanceof List<?> list ? path(list.toArray()) : entry.toString())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
