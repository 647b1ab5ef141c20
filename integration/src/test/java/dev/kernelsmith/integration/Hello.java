package dev.kernelsmith.integration;

import java.nio.file.Path;
import java.util.List;

/** A first program, with one kernel. */
record Hello(Path folder) {
    static final String MAIN = "com.example.hello.Main";
    static final String ANSWER = "SOFTWARE [12.0, 24.0, 36.0]";

    static Hello in(Path parent) {
        return new Hello(Folders.copy(Path.of("src/test/projects/hello"), parent.resolve("my project")));
    }

    List<Path> sources() {
        return Folders.find(folder.resolve("src"), ".java");
    }

    /** {@return the folder of classes that plain javac has made} */
    Path compile(Checkout kernelsmith, Object... options) {
        Path classes = folder.resolve("classes");
        Jdk.CURRENT
                .javac(
                        folder,
                        List.of(options),
                        List.of("-d", classes, "-cp", Jdk.path(kernelsmith.runtimePath())),
                        List.of("-processorpath", Jdk.path(kernelsmith.processorPath())),
                        sources())
                .succeeds();
        return classes;
    }
}
