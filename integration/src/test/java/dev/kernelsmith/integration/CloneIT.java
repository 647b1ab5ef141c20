package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A new user's way: clone, install, and build a first program. */
@Thorough
class CloneIT {
    @Test
    void aCloneInstallsTheSameBytesAndTheyWork(@TempDir Path folder) {
        Git origin = Git.create(folder.resolve("origin"));
        copySources(Checkout.CURRENT.root(), origin.folder());
        origin.commit();
        Path clone = origin.cloneTo(folder.resolve("my clone")).folder();
        Maven maven = Maven.withoutKernelsmith("clone");
        // The same native libraries must be packed.
        List<String> settings = System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("wgpu.") || name.equals("kernelsmith.cache"))
                .map(name -> "-D" + name + "=" + System.getProperty(name))
                .toList();

        maven.run(
                        Jdk.CURRENT,
                        clone,
                        "install",
                        "-Dmaven.test.skip",
                        "-Dquick",
                        "-Dvulkan.skip",
                        settings,
                        "-pl",
                        "algorithms",
                        "-am")
                .succeeds();

        for (String module : List.of("annotations", "format", "runtime", "processor", "algorithms")) {
            assertThat(maven.artifact(module, "jar"))
                    .as("%s, which `mvn clean` rids of files that earlier builds have left", module)
                    .hasSameBinaryContentAs(Checkout.CURRENT.jar(module));
            assertThat(maven.artifact(module, "pom")).hasSameBinaryContentAs(Checkout.CURRENT.pom(module));
        }
        MavenIT.runsInEveryForm(maven, Jdk.CURRENT, Hello.in(folder));
    }

    /** The working tree is what the other jars were built from, whether or not it has been committed. */
    private static void copySources(Path source, Path target) {
        for (Path entry : Folders.list(source)) {
            String name = entry.getFileName().toString();
            if (Set.of("target", ".git").contains(name) || Files.isSymbolicLink(entry)) continue;
            if (Files.isDirectory(entry)) copySources(entry, target.resolve(name));
            else Folders.copy(entry, target.resolve(name));
        }
    }
}
