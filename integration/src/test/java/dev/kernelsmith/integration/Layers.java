package dev.kernelsmith.integration;

import java.io.File;
import java.nio.file.Path;
import java.util.List;

/**
 * An application and a library, each a module with kernels. The application's kernel uses helpers, constants, a record
 * and an enum from other files. Its main methods fail unless the device gives Java's answer.
 */
record Layers(Path folder) {
    static final String MAIN = "com.example.app.Main";
    /** Runs a kernel of the test sources, and then {@link #MAIN}. */
    static final String TEST_MAIN = "com.example.app.Checks";

    static final String ANSWER = "SOFTWARE -9456";

    static final Edit HIDDEN_HELPER = new Edit("Hidden", "i + 1", "i + 2");
    static final Edit LIBRARY_HELPER = new Edit("Curves", "3 * x", "4 * x");

    /** A change to the source of one class. */
    record Edit(String className, String before, String after) {}

    static Layers in(Path parent) {
        return new Layers(Folders.copy(Path.of("src/test/projects/layers"), parent.resolve("my project")));
    }

    Layers withoutModules() {
        Folders.find(folder, "module-info.java").forEach(Folders::delete);
        return this;
    }

    void apply(Edit edit) {
        Folders.replace(
                Folders.find(folder, File.separator + edit.className() + ".java")
                        .get(0),
                edit.before(),
                edit.after());
    }

    /** Compiles both as one, with plain javac. */
    Command javac(Jdk jdk, Checkout kernelsmith, Path classes, Object... options) {
        return jdk.javac(
                folder,
                List.of(options),
                List.of("-d", classes, "-cp", Jdk.path(kernelsmith.runtimePath(), kernelsmith.jar("algorithms"))),
                List.of("-processorpath", Jdk.path(kernelsmith.processorPath())),
                Folders.find(folder, ".java"));
    }

    Command run(String mainClass, Object... classes) {
        String path = Jdk.path(List.of(classes), Checkout.CURRENT.runtimePath(), Checkout.CURRENT.jar("algorithms"));
        return Jdk.CURRENT.java(folder, "--enable-native-access=ALL-UNNAMED", "-cp", path, mainClass);
    }
}
