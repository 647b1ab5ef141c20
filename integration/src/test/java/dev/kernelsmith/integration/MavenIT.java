package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' Maven projects. */
class MavenIT {
    private static final Maven MAVEN = Maven.withPackagedJars("maven");
    private static final String LIST_DEPENDENCIES =
            "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";

    @TempDir
    Path folder;

    @ParameterizedTest(name = "JDK {0}")
    @ValueSource(ints = {17, 25})
    void theReadmesLinesAreEnough(int version) {
        runsInEveryForm(MAVEN, Tools.jdk(version), Hello.in(folder));
    }

    /** Builds the program, and runs it on the class path, as a named module and as one jar. */
    static void runsInEveryForm(Maven maven, Jdk jdk, Hello hello) {
        Path project = hello.folder();
        Pom.fromReadme("hello").writeIn(project);
        maven.run(jdk, project, "package", LIST_DEPENDENCIES, "-Dmdep.outputFile=path.txt")
                .succeeds();
        String libraries = Folders.read(project.resolve("path.txt"));

        assertThat(jdk.java(project, "-cp", Jdk.path("target/hello-1.jar", libraries), Hello.MAIN)
                        .succeeds())
                .contains(Hello.ANSWER);

        Folders.write(
                project.resolve("src/main/java/module-info.java"),
                Checkout.CURRENT.snippet("docs/builds.md", "text", "requires dev.kernelsmith.runtime"));
        Pom.fromReadme("hello").shading(Hello.MAIN, "").writeIn(project);
        maven.run(jdk, project, "package").succeeds();
        String modules = Jdk.path("target/original-hello-1.jar", libraries);

        assertThat(jdk.java(
                                project,
                                "--enable-native-access=com.sun.jna",
                                "-p",
                                modules,
                                "-m",
                                "com.example/" + Hello.MAIN)
                        .succeeds())
                .contains(Hello.ANSWER)
                .doesNotContain("WARNING");
        assertThat(jdk.java(project, "-jar", "target/hello-1.jar").succeeds())
                .contains(Hello.ANSWER)
                .doesNotContain("WARNING");
    }

    @Test
    void modulesWithKernelsRunAndAreRebuiltAfterAnEdit() {
        Layers layers = layers(Layers.in(folder), "");
        Path project = layers.folder();
        MAVEN.run(Jdk.CURRENT, project, "test-compile").succeeds();
        String modules = Jdk.path(
                "app/target/classes",
                "library/target/classes",
                Checkout.CURRENT.runtimePath(),
                Checkout.CURRENT.jar("algorithms"));

        for (String device : List.of("software", "checked")) {
            assertThat(Jdk.CURRENT
                            .java(
                                    project,
                                    "-Dkernelsmith.device=" + device,
                                    "-p",
                                    modules,
                                    "-m",
                                    "com.example.app/" + Layers.MAIN)
                            .succeeds())
                    .containsIgnoringCase(Layers.ANSWER.replace("SOFTWARE", device));
        }

        Set<String> answers = new HashSet<>(Set.of(runTests(layers).succeeds()));
        for (Layers.Edit edit : List.of(Layers.HIDDEN_HELPER, Layers.LIBRARY_HELPER)) {
            layers.apply(edit);
            MAVEN.run(Jdk.CURRENT, project, "test-compile").succeeds();

            assertThat(answers.add(runTests(layers).succeeds()))
                    .as("a new answer after %s", edit)
                    .isTrue();
        }

        layers.apply(new Layers.Edit("Hidden", "i + 2", "i + 3"));
        MAVEN.run(Jdk.CURRENT, project, "compile", "-Dmaven.compiler.useIncrementalCompilation=false")
                .succeeds();

        assertThat(layers.run(Layers.MAIN, "app/target/classes", "library/target/classes")
                        .fails())
                .contains("out of date", "Hidden.step");
    }

    private static Command runTests(Layers layers) {
        return layers.run(Layers.TEST_MAIN, "app/target/test-classes", "app/target/classes", "library/target/classes");
    }

    @Test
    void aJarMayBeRelocatedAndMinimisedButForJna() {
        String relocations = Stream.of("com.example.library", "com.example.app", "dev.kernelsmith", "org.objectweb.asm")
                .map(MavenIT::relocation)
                .collect(Collectors.joining("", "<minimizeJar>true</minimizeJar><relocations>", "</relocations>"));
        Path project = layers(Layers.in(folder).withoutModules(), relocations).folder();
        Path jar = project.resolve("app/target/app-1.jar");
        MAVEN.run(Jdk.CURRENT, project, "package", "-Dmaven.test.skip").succeeds();

        assertThat(Folders.entries(jar)).noneMatch(name -> name.matches("(dev|org|com/example)/.*\\w"));
        for (String device : List.of("software", "jvm")) {
            assertThat(Jdk.CURRENT
                            .java(project, "-Dkernelsmith.device=" + device, "-jar", jar)
                            .succeeds())
                    .containsIgnoringCase(Layers.ANSWER.replace("SOFTWARE", device));
        }

        Folders.unchecked(() -> {
            try (FileSystem zip = FileSystems.newFileSystem(jar)) {
                Folders.find(zip.getPath("/"), ".wgsl").forEach(Folders::delete);
                return jar;
            }
        });

        assertThat(Jdk.CURRENT.java(project, "-jar", jar).fails()).contains("keep *.wgsl when packaging");

        Folders.replace(project.resolve("app/pom.xml"), "</relocations>", relocation("com.sun.jna") + "</relocations>");
        Folders.delete(jar);
        MAVEN.run(Jdk.CURRENT, project, "package", "-Dmaven.test.skip").succeeds();

        assertThat(Jdk.CURRENT.java(project, "-jar", jar).fails()).contains("do not relocate com.sun.jna");
    }

    private static String relocation(String name) {
        return "<relocation><pattern>%s</pattern><shadedPattern>moved.%<s</shadedPattern></relocation>".formatted(name);
    }

    private static Layers layers(Layers layers, String shading) {
        Pom.of("layers", "<packaging>pom</packaging><modules><module>library</module><module>app</module></modules>")
                .writeIn(layers.folder());
        Pom.fromReadme("library").writeIn(layers.folder().resolve("library"));
        Pom.fromReadme("app")
                .withDependency("com.example", "library", "1")
                .withDependency("dev.kernelsmith", "kernelsmith-algorithms", Checkout.VERSION)
                .shading("moved." + Layers.MAIN, shading)
                .writeIn(layers.folder().resolve("app"));
        return layers;
    }
}
