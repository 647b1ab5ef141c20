package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A copy of Kernelsmith in which the jars have been built. */
record Checkout(Path root) {
    static final Checkout CURRENT = new Checkout(Path.of("").toAbsolutePath().getParent());
    static final String VERSION = System.getProperty("integration.version");
    static final List<String> PUBLISHED =
            List.of("annotations", "format", "runtime", "processor", "algorithms", "selftest", "spark");

    /** {@return those of these modules that it has} An earlier commit may lack some of today's. */
    List<String> present(List<String> modules) {
        return modules.stream()
                .filter(module -> Files.isDirectory(root.resolve(module)))
                .toList();
    }

    Path jar(String module) {
        List<Path> jars = Folders.list(root.resolve(module + "/target")).stream()
                .filter(file -> file.getFileName().toString().matches("kernelsmith-.*(?<!-sources|-javadoc)\\.jar"))
                .filter(file -> !equals(CURRENT) || file.toString().endsWith(VERSION + ".jar"))
                .toList();
        assertThat(jars).as("the jar of %s in %s", module, root).hasSize(1);
        return jars.get(0);
    }

    /** {@return the POM that is published} */
    Path pom(String module) {
        return root.resolve(module).resolve(module.equals("processor") ? "dependency-reduced-pom.xml" : "pom.xml");
    }

    List<Path> processorPath() {
        return List.of(jar("processor"), jar("annotations"));
    }

    List<Path> runtimePath() {
        Stream<Path> own =
                present(List.of("runtime", "format", "annotations")).stream().map(this::jar);
        return Stream.concat(own, libraries("jna", "asm").stream()).toList();
    }

    /** {@return the jars among the tests' own dependencies whose names start so} */
    static List<Path> libraries(String... names) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(jar -> Stream.of(names)
                        .anyMatch(name -> jar.getFileName().toString().startsWith(name + "-")))
                .toList();
    }

    /** {@return the one block of code on a page that is in this language and has these words} */
    String snippet(String page, String language, String words) {
        List<String> blocks = Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
                .matcher(Folders.read(root.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(words))
                .toList();
        assertThat(blocks)
                .as("the %s blocks of %s with %s", language, page, words)
                .hasSize(1);
        return blocks.get(0);
    }
}
