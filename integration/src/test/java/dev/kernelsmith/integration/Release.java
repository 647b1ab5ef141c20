package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;

/** An earlier commit that has been built, and the checks that what it made still works. */
final class Release {
    private static final List<String> KERNELS = List.of("mark", "divide", "scan", "check");
    private static final int MARK = 1000003;

    private static final String LAUNCHES = """
            launchAll([
              {manifest: '/%1$s/KernelsGpu.divide.json', grid: [3, 1, 1], values: {by: 4, x: [8, 17, -40], %2$s}},
              {manifest: '/%1$s/KernelsGpu.divide.json', grid: [3, 1, 1], values: {by: 0, x: [8, 17, -40], %2$s}},
              {manifest: '/%1$s/KernelsGpu.divide.json', grid: [3, 1, 1], values: {by: 4, x: [8, 17], %2$s}},
              {manifest: '/%1$s/KernelsGpu.scan.json', grid: [6, 1, 1], values: {x: [1, 2, 3, 4, 5, 6], out: [9, 9, 9, 9, 9, 9]}}])
            """.formatted(
            Stored.PACKAGE,
            "out: [0, 0, 0], 'com.example.stored.Kernels.PRIMES': [2, 3, 5, 7], 'com.example.stored.Kernels.OFFSET': 100").strip();

    private static final List<String> RESULTS = List.of(
            "[104, 107, 92]", "division in Kernels.java", "parameterIndex in Kernels.java", "[0, 1, 3, 6, 0, 5]");

    private final Checkout old;
    private final Path folder;
    private final Stored then;
    private final Stored now;

    Release(Checkout old, Path folder) {
        this.old = old;
        this.folder = folder;
        then = Stored.compile(old, folder.resolve("then"));
        now = Stored.compile(Checkout.CURRENT, folder.resolve("now"));
    }

    void checkApi() {
        assertThat(Api.of(Checkout.CURRENT, Api.MODULES).breaksOf(Api.of(old, old.present(Api.MODULES))))
                .isEmpty();
    }

    void checkKernels() {
        Layers program = Layers.in(folder).withoutModules();
        Path classes = folder.resolve("classes");
        program.javac(Jdk.CURRENT, old, classes).succeeds();

        assertThat(program.run(Layers.MAIN, classes, old.jar("algorithms")).succeeds())
                .contains(Layers.ANSWER);
    }

    void checkAlgorithms() {
        assertThat(then.run(Checkout.CURRENT, "Algorithms"))
                .contains(old.jar("algorithms").toUri().getRawPath(), "SOFTWARE agrees", "JVM agrees");
    }

    /** The release's kernels may have no PTX, and a machine with CUDA must run them all the same. */
    void checkBesideNewKernelsOnCuda() {
        Path classes = Folders.create(folder.resolve("beside"));
        Checkout today = Checkout.CURRENT;
        String path =
                Jdk.path(classes, then.classes(), old.jar("algorithms"), today.runtimePath(), today.jar("standin"));
        Jdk.CURRENT
                .javac(
                        classes,
                        List.of("-d", classes, "-cp", path, "-processorpath", Jdk.path(today.processorPath())),
                        Folders.find(Path.of("src/test/projects/beside").toAbsolutePath(), ".java"))
                .succeeds();
        String output = Jdk.CURRENT
                .java(
                        classes,
                        List.of("-Dkernelsmith.device=", "-Dkernelsmith.cuda.standIn=dev.kernelsmith.standin.StandIns"),
                        List.of("--enable-native-access=ALL-UNNAMED", "-cp", path, "com.example.stored.Beside"))
                .succeeds();
        assertThat(output)
                .contains("CUDA gives [1000002, 1000001, 1000000]")
                .doesNotContain("Recompile com.example.stored.Beside");
        if (Folders.find(then.classes(), ".ptx").isEmpty())
            assertThat(output).containsOnlyOnce("Recompile com.example.stored.Kernels ");
    }

    void checkFieldsOfDescriptions() {
        for (String kernel : KERNELS) {
            Description before = description(then, kernel);
            Description today = description(now, kernel);
            assertThat(today.format()).isGreaterThanOrEqualTo(before.format());
            if (today.format() == before.format())
                assertThat(today.breaksOf(before)).as(kernel).isEmpty();
        }
    }

    /** A field has kept its meaning if the host that was written for the old one still gets the right answers. */
    void checkDescriptionsInBrowser() {
        Browser browser = Browser.in(folder.resolve("browser"));

        assertThat(browser.call(Checkout.CURRENT, then.classes(), LAUNCHES).lines())
                .as("today's host with the old descriptions")
                .containsExactlyElementsOf(RESULTS);
        if (description(now, "divide").format() == description(then, "divide").format())
            assertThat(browser.call(old, now.classes(), LAUNCHES).lines())
                    .as("the old host with today's descriptions")
                    .containsExactlyElementsOf(RESULTS);
    }

    /** Each variant is made to write a mark of its own, so that the result says which one has run. */
    void checkTuningCache() {
        Stored marked = new Stored(old, Folders.copy(then.classes(), folder.resolve("marked")));
        List<String> variants = description(marked, "mark").variantFiles();
        for (int i = 0; i < variants.size(); i++)
            Folders.replace(marked.generated(variants.get(i)), "" + MARK, "" + (MARK + i));
        Path cache = folder.resolve("cache");
        int found = Integer.parseInt(marked.run(old, "Tuned", cache)
                        .replaceAll("(?s).*marked ", "")
                        .strip())
                - MARK;
        assertThat(Folders.list(cache)).hasSize(1);
        Path entry = Folders.list(cache).get(0);
        String written = Folders.read(entry);

        // The entry as it was written, and then with another winner. No default could give both.
        for (int winner : List.of(found, found == 0 ? 1 : 0)) {
            Folders.write(entry, written.replace(variants.get(found), variants.get(winner)));
            FileTime longAgo = FileTime.fromMillis(0);
            Folders.unchecked(() -> Files.setLastModifiedTime(entry, longAgo));

            assertThat(marked.run(Checkout.CURRENT, "Tuned", cache)).contains("marked " + (MARK + winner));
            assertThat(Folders.list(cache)).containsExactly(entry);
            assertThat(Folders.unchecked(() -> Files.getLastModifiedTime(entry)))
                    .as("the time at which a trial last wrote it")
                    .isEqualTo(longAgo);
        }
    }

    private static Description description(Stored program, String kernel) {
        return Description.read(program.generated("KernelsGpu." + kernel + ".json"));
    }
}
