package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Holds today's jars to the commits that DEVELOPERS.md names. */
@Thorough
class CompatibilityIT {
    private static final String API = "runtime/src/main/java/api/Shape.java";
    private static final String INTERNAL = "runtime/src/main/java/api/internal/Tool.java";

    @TempDir
    Path folder;

    /** Each commit is built once, when its tests' turn comes. */
    @TestFactory
    Stream<DynamicContainer> releasesKeepWorking() {
        Releases releases = Releases.of(Checkout.CURRENT);
        assertThat(releases.released()).as("the release in DEVELOPERS.md").isPresent();
        return releases.commits().values().stream().distinct().map(commit -> {
            Path work = folder.resolve(commit);
            Release release =
                    new Release(releases.build(commit, Checkout.PUBLISHED, work.resolve("kernelsmith")), work);
            List<DynamicTest> tests = new ArrayList<>(List.of(
                    dynamicTest("its kernels run", release::checkKernels),
                    dynamicTest("its algorithms run", release::checkAlgorithms),
                    dynamicTest("they run beside new kernels on CUDA", release::checkBesideNewKernelsOnCuda),
                    dynamicTest("its descriptions have lost no field", release::checkFieldsOfDescriptions),
                    dynamicTest("its descriptions and its host work in a browser", release::checkDescriptionsInBrowser),
                    dynamicTest("its tuning cache is used", release::checkTuningCache)));
            if (releases.released().equals(Optional.of(commit)))
                tests.add(dynamicTest("its API is unbroken", release::checkApi));
            return DynamicContainer.dynamicContainer(commit, tests);
        });
    }

    @Test
    void aChangeToADescriptionIsFound() {
        String text = """
                {"wordCount": 9, "words": [{"first": 8, "name": "n"}],
                 "faultSites": [{"line": 1, "message": "a"}, {"line": 2}], "variants": [{"file": "k.wgsl"}]}""";
        Description old = Description.parse(text);
        BiFunction<String, String, List<String>> breaks = (before, after) ->
                Description.parse(text.replace(before, after)).breaksOf(old);

        assertThat(breaks.apply("\"n\"", "\"n\", \"added\": 1")).isEmpty();
        assertThat(breaks.apply("{\"line\": 1, \"message\": \"a\"", "{\"line\": 3}, {\"line\": 1, \"message\": \"b\""))
                .isEmpty();
        assertThat(breaks.apply("k.wgsl", "k.x4.wgsl")).isEmpty();
        assertThat(breaks.apply("wordCount", "count")).containsExactly("wordCount was 9 and is null");
        assertThat(breaks.apply("8", "32")).singleElement().asString().startsWith("words was");
        assertThat(breaks.apply("\"n\"}", "\"n\"}, {}"))
                .singleElement()
                .asString()
                .startsWith("words was");
        assertThat(breaks.apply("2", "\"2\"")).containsExactly("faultSites has lost {\"line\":2}");
        assertThat(breaks.apply("file", "url")).singleElement().asString().startsWith("variants has lost");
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

        Folders.replace(clone.resolve(API), "{ public int", "{ public void added() {} public int");
        Folders.replace(clone.resolve(API), "Shape(int", "Shape(long");
        Folders.replace(clone.resolve(INTERNAL), "work", "renamed");
        Folders.replace(clone.resolve(API), "record Inside", "record Renamed");
        Folders.replace(clone.resolve(API), "Mark {}", "Mark { int depth() default 0; }");
        assertThat(compile(clone).breaksOf(released)).isEmpty();

        Folders.replace(clone.resolve(API), "depth() default 0", "depth()");
        assertThat(compile(clone).breaksOf(released)).singleElement().asString().contains("depth");
        Folders.replace(clone.resolve(API), "depth()", "depth() default 0");

        Folders.replace(clone.resolve(API), "public Shape()", "/* hidden */ Shape()");
        assertThat(compile(clone).breaksOf(released)).singleElement().asString().contains("CONSTRUCTOR", "Shape()");
        Folders.replace(clone.resolve(API), "/* hidden */", "public");

        Folders.replace(clone.resolve(API), "int area()", "long area()");
        assertThat(compile(clone).breaksOf(released)).singleElement().asString().contains("api.Shape", "area");

        Folders.replace(clone.resolve(API), "enum Kind", "enum Sort");
        assertThat(compile(clone).breaksOf(released)).anyMatch(change -> change.contains("api.Shape$Kind"));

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
        Folders.write(
                root.resolve(API),
                "package api; public final class Shape { public int area() { return 0; } Shape(int side) {}"
                        + " public Shape() {} public enum Kind { ROUND } public @interface Mark {} }"
                        + " interface Hidden { record Inside() {} }");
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
