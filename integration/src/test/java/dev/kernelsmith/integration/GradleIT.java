package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A user's Gradle project, through a day of edits. One daemon serves all its builds. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GradleIT {
    private static final String FULL_RECOMPILATION = "Full recompilation is required";
    private static final List<Layers.Edit> EDITS = List.of(
            new Layers.Edit("Units", "= 4", "= 5"),
            Layers.HIDDEN_HELPER,
            // By now the kernel has been recompiled alone, with its helpers read from their class files.
            new Layers.Edit("Factors", "= 2", "= 3"),
            new Layers.Edit("Limits", "= 7", "= 8"),
            new Layers.Edit("Point", "int x, int y", "int y, int x"),
            new Layers.Edit("Mode", "SLOW, STEADY, FAST", "FAST, SLOW, STEADY"),
            new Layers.Edit("Helper", "case SLOW", "case STEADY"),
            new Layers.Edit("Units", "= 5", "= 6"),
            new Layers.Edit("Kernels", "+=", "-="),
            Layers.LIBRARY_HELPER);

    private final Maven maven = Maven.withPackagedJars("gradle");
    private final String script = Checkout.CURRENT.snippet("docs/builds.md", "groovy", "annotationProcessor");
    private Path gradle;
    /** No temporary folder, as the daemon still writes in it while it stops. */
    private final Path home = Path.of("target/gradle").toAbsolutePath();

    @BeforeAll
    void findGradle() {
        gradle = Tools.gradle();
        Folders.delete(home);
        Folders.write(home.resolve("gradle.properties"), """
                org.gradle.jvmargs=%s
                org.gradle.daemon.idletimeout=120000
                org.gradle.vfs.watch=false
                """.formatted(String.join(" ", Jdk.SHORT_LIVED)));
    }

    @AfterAll
    void stopItsDaemon() {
        if (gradle != null) gradle(home, "--stop").succeeds();
    }

    @Test
    void everyEditReachesTheDevice(@TempDir Path folder) {
        Layers layers = project(Layers.in(folder).withoutModules(), script);
        build(layers);
        Set<String> answers = new HashSet<>(Set.of(run(layers).succeeds()));
        assertThat(answers).singleElement().asString().contains(Layers.ANSWER);

        Path shader = layers.folder().resolve("app/build/classes/java/main/com/example/app/KernelsGpu.mix.wgsl");
        long written = shader.toFile().lastModified();
        layers.apply(new Layers.Edit("Unrelated", "1", "2"));

        assertThat(compileMain(layers)).contains("Incremental compilation of 1 classes");
        assertThat(shader.toFile().lastModified()).isEqualTo(written);

        // Only the plain Java beside the kernel uses this class.
        layers.apply(new Layers.Edit("Names", "mix", "blend"));

        assertThat(compileMain(layers)).doesNotContain(FULL_RECOMPILATION);

        for (Layers.Edit edit : EDITS) {
            layers.apply(edit);
            if (!edit.equals(Layers.LIBRARY_HELPER))
                assertThat(compileMain(layers)).as("after %s", edit).doesNotContain(FULL_RECOMPILATION);
            build(layers);
            Command.Result result = run(layers).run();

            assertThat(result.status())
                    .as("after %s:%n%s", edit, result.output())
                    .isZero();
            assertThat(answers.add(result.output()))
                    .as("a new answer after %s", edit)
                    .isTrue();
        }
    }

    @Test
    void inNamedModulesToo(@TempDir Path folder) {
        Layers layers = project(Layers.in(folder), script);
        build(layers);
        layers.apply(Layers.HIDDEN_HELPER);

        assertThat(compileMain(layers)).doesNotContain(FULL_RECOMPILATION);
        build(layers);
        assertThat(run(layers).succeeds()).contains("SOFTWARE").doesNotContain(Layers.ANSWER);
    }

    @Test
    void aSkippedCompilationFailsLoudly(@TempDir Path folder) {
        Layers layers =
                project(Layers.in(folder).withoutModules(), script.substring(0, script.indexOf("tasks.withType")));
        build(layers);
        layers.apply(Layers.LIBRARY_HELPER);

        assertThat(build(layers)).contains(":app:compileJava UP-TO-DATE");
        assertThat(run(layers).fails()).contains("out of date", "Curves.bend", "Recompile com.example.app.Kernels");
    }

    private static Layers project(Layers layers, String script) {
        Folders.write(layers.folder().resolve("settings.gradle"), "include('library', 'app')");
        String strict = script + "compileJava.options.compilerArgs += ['-Xlint:all', '-Werror']\n";
        Folders.write(layers.folder().resolve("library/build.gradle"), strict);
        Folders.write(layers.folder().resolve("app/build.gradle"), strict + """
                dependencies {
                    implementation(project(':library'))
                    implementation('dev.kernelsmith:kernelsmith-algorithms:%s')
                }""".formatted(Checkout.VERSION));
        return layers;
    }

    private String compileMain(Layers layers) {
        return gradle(layers.folder(), "--info", ":app:classes").succeeds();
    }

    private String build(Layers layers) {
        return gradle(layers.folder(), "testClasses", ":library:jar").succeeds();
    }

    private static Command run(Layers layers) {
        return layers.run(
                Layers.TEST_MAIN,
                "app/build/classes/java/test",
                "app/build/classes/java/main",
                "library/build/libs/library.jar");
    }

    private Command gradle(Path project, Object... arguments) {
        return new Command(
                        project,
                        gradle,
                        "--offline",
                        "--console=plain",
                        "-Dmaven.repo.local=" + maven.repository(),
                        List.of(arguments))
                .with("GRADLE_USER_HOME", home)
                .with("GRADLE_OPTS", "-XX:TieredStopAtLevel=1")
                .with("JAVA_HOME", Jdk.CURRENT.home());
    }
}
