package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Holds today's jars to the commits that DEVELOPERS.md names. */
class CompatibilityIT {
    private static final String API = "runtime/src/main/java/api/Shape.java";
    private static final String INTERNAL = "runtime/src/main/java/api/internal/Tool.java";

    @TempDir
    Path folder;

    /** There is one test for each commit, and none before the first release. */
    @TestFactory
    Stream<DynamicTest> releasesKeepWorking() {
        Releases releases = Releases.of(Checkout.CURRENT);
        return releases.commits().values().stream()
                .distinct()
                .map(commit -> DynamicTest.dynamicTest(commit, () -> {
                    Path work = folder.resolve(commit);
                    Checkout old = releases.build(commit, Checkout.PUBLISHED, work.resolve("kernelsmith"));
                    Layers program = Layers.in(work).withoutModules();
                    program.javac(Jdk.CURRENT, old, work.resolve("classes")).succeeds();

                    assertThat(program.run(Layers.MAIN, work.resolve("classes"), old.jar("algorithms"))
                                    .succeeds())
                            .contains(Layers.ANSWER);
                    if (releases.released().equals(Optional.of(commit)))
                        assertThat(Api.of(Checkout.CURRENT, Api.MODULES).breaksOf(Api.of(old, Api.MODULES)))
                                .isEmpty();
                }));
    }

    @Test
    void aBreakIsFoundFromAShallowClone() {
        Git origin = Git.create(folder.resolve("origin"));
        String release = commitLibrary(origin);
        Folders.write(origin.folder().resolve("DEVELOPERS.md"), "```text\nreleased: " + release + "\n```\n");
        origin.commit();
        Path clone = origin.cloneTo(folder.resolve("clone"), "--depth=1").folder();
        Releases releases = Releases.of(new Checkout(clone));
        List<String> modules = List.of("runtime");
        Api released =
                Api.of(releases.build(releases.released().orElseThrow(), modules, folder.resolve("old")), modules);

        Folders.replace(clone.resolve(API), "{ public", "{ public void added() {} public");
        Folders.replace(clone.resolve(INTERNAL), "work", "renamed");
        assertThat(compile(clone).breaksOf(released)).isEmpty();

        Folders.replace(clone.resolve(API), "int area()", "long area()");
        assertThat(compile(clone).breaksOf(released)).singleElement().asString().contains("api.Shape", "area");

        Folders.replace(clone.resolve("runtime/src/main/java/module-info.java"), "exports api;", "");
        assertThat(compile(clone).breaksOf(released)).contains("api is no longer exported");

        assertThatThrownBy(() -> releases.build("1".repeat(40), modules, folder.resolve("absent")))
                .hasMessageContaining("nor at its origin");
    }

    @Test
    void aLineThatCannotBeReadIsNotPassedOver() {
        Folders.write(folder.resolve("DEVELOPERS.md"), "```text\nreleased: v1.0\n```\n");

        assertThatThrownBy(() -> Releases.of(new Checkout(folder))).hasMessageContaining("full commit hash");
    }

    private static String commitLibrary(Git git) {
        Path root = git.folder();
        Pom.of("parent", "<packaging>pom</packaging><modules><module>runtime</module></modules>")
                .writeIn(root);
        Pom.of("kernelsmith-runtime", """
                <build><plugins><plugin>
                  <artifactId>maven-compiler-plugin</artifactId>
                  <version>3.14.1</version>
                  <configuration><release>17</release></configuration>
                </plugin></plugins></build>""").writeIn(root.resolve("runtime"));
        Folders.write(root.resolve("runtime/src/main/java/module-info.java"), "module library { exports api; }");
        Folders.write(root.resolve(API), "package api; public final class Shape { public int area() { return 0; } }");
        Folders.write(
                root.resolve(INTERNAL), "package api.internal; public final class Tool { public void work() {} }");
        return git.commit();
    }

    private Api compile(Path root) {
        Path work = Folders.unchecked(() -> Files.createTempDirectory(folder, "build"));
        Path jar = work.resolve("library.jar");
        Stream<Object> options = Stream.of("-proc:none", "--release", "17", "-d", work.resolve("classes"));
        run("javac", Stream.concat(options, Folders.find(root, ".java").stream()));
        run("jar", Stream.of("-cf", jar, "-C", work.resolve("classes"), "."));
        return new Api(List.of(jar));
    }

    private static void run(String tool, Stream<Object> arguments) {
        String[] words = arguments.map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }
}
