package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The processor's jar under plain compilers, and beside other processors. */
@Thorough
class CompilersIT {
    private static final Checkout JARS = Checkout.CURRENT;

    @TempDir
    Path folder;

    @ParameterizedTest(name = "JDK {0}")
    @ValueSource(ints = {17, 25})
    void twoStrictBuildsGiveTheSameBytes(int version) {
        Jdk jdk = Tools.jdk(version);
        List<String> strict = List.of("-Xlint:all", "-Xdoclint:all,-missing", "-Werror");
        Path first = folder.resolve("first/classes");
        Path second = folder.resolve("second/classes");
        Layers.in(first.getParent())
                .withoutModules()
                .javac(jdk, JARS, first, strict)
                .succeeds();
        List<String> otherMachine = List.of(
                "-J-Duser.language=tr",
                "-J-Duser.timezone=Asia/Tokyo",
                "-J-Dfile.encoding=ISO-8859-1",
                "-J-Dline.separator=\r\n",
                "-J-XX:ActiveProcessorCount=1",
                "-J-XX:+UnlockExperimentalVMOptions",
                "-J-XX:hashCode=3");
        Layers.in(second.getParent())
                .withoutModules()
                .javac(jdk, JARS, second, strict, otherMachine)
                .succeeds();

        assertThat(Folders.find(first, ".wgsl")).isNotEmpty();
        assertThat(Folders.find(second, "")).hasSameSizeAs(Folders.find(first, ""));
        for (Path file : Folders.find(first, ""))
            assertThat(second.resolve(first.relativize(file))).hasSameBinaryContentAs(file);
    }

    @Test
    void eclipsesCompilerGetsOneError() {
        Hello hello = Hello.in(folder);
        String output = Jdk.CURRENT
                .java(
                        folder,
                        // Without javac's classes, as in an IDE.
                        List.of("--limit-modules", "java.se"),
                        List.of("-jar", Checkout.libraries("ecj"), "-17", "-d", "classes"),
                        List.of("-cp", Jdk.path(JARS.runtimePath())),
                        List.of("-processorpath", Jdk.path(JARS.processorPath())),
                        hello.sources())
                .fails();

        assertThat(output).containsOnlyOnce("KS027").contains("Compile with javac", "1 problem (1 error)");
    }

    @ParameterizedTest(name = "Lombok first: {0}")
    @ValueSource(booleans = {true, false})
    void lombokWorksBesideIt(boolean isFirst) {
        Hello hello = Hello.in(folder);
        Path blas = Folders.find(hello.folder(), "Blas.java").get(0);
        Folders.replace(blas, "final class Blas {", "@lombok.Getter @lombok.ToString final class Blas { int calls;");
        Folders.replace(blas, "a * x[i]", "Scale.ONE.factor * Scale.product(a, x[i])");
        Folders.write(blas.resolveSibling("Scale.java"), """
                package com.example.hello;
                @lombok.RequiredArgsConstructor
                enum Scale {
                    ONE(1);
                    @lombok.Getter final int factor;
                    static float product(float a, float b) { return a * b; }
                    static int calls(Blas blas) { return blas.getCalls(); }
                }""");
        List<Path> lombok = Checkout.libraries("lombok");
        String processors = isFirst ? Jdk.path(lombok, JARS.processorPath()) : Jdk.path(JARS.processorPath(), lombok);
        Command javac = Jdk.CURRENT.javac(
                folder,
                "-d",
                "classes",
                "-cp",
                Jdk.path(JARS.runtimePath(), lombok),
                "-processorpath",
                processors,
                hello.sources());
        javac.succeeds();

        assertThat(run(folder.resolve("classes"))).contains(Hello.ANSWER);

        Folders.replace(blas, "ONE.factor", "ONE.getFactor()");

        assertThat(javac.fails()).contains(isFirst ? "KS015" : "KS021", "getFactor", "1 error");
    }

    @Test
    void anotherProcessorsLibrariesDoNotGetInItsWay() {
        List<Path> impostors = Stream.of("com.github.javaparser.JavaParser", "org.objectweb.asm.ClassReader")
                .map(name -> Folders.write(
                        folder.resolve(name.replace('.', '/') + ".java"),
                        name.replaceFirst("(.*)\\.(.*)", "package $1; public class $2 {}")))
                .toList();
        Jdk.CURRENT.javac(folder, "-d", "other", impostors).succeeds();
        Jdk.CURRENT
                .javac(
                        folder,
                        List.of("-d", "classes", "-cp", Jdk.path(JARS.runtimePath())),
                        List.of("-processorpath", Jdk.path("other", JARS.processorPath())),
                        Hello.in(folder).sources())
                .succeeds();

        assertThat(run(folder.resolve("classes"))).contains(Hello.ANSWER);
    }

    private String run(Path classes) {
        return Jdk.CURRENT
                .java(folder, "-cp", Jdk.path(classes, JARS.runtimePath()), Hello.MAIN)
                .succeeds();
    }
}
