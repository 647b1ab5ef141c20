package dev.kernelsmith.integration;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Maven with a local repository of its own, so that no snapshot of Kernelsmith gets into the user's or comes from it.
 * Every other group is a link into the user's, so that nothing is downloaded twice.
 */
record Maven(Path repository) {
    private static final Path GROUP = Path.of("dev", "kernelsmith");

    static Maven withoutKernelsmith(String name) {
        Path repository = Path.of("target/repositories", name).toAbsolutePath();
        Folders.delete(repository);
        Path users = Path.of(System.getProperty("integration.repository"));
        link(users, repository, GROUP.getName(0));
        link(users.resolve(GROUP.getName(0)), repository.resolve(GROUP.getName(0)), GROUP.getName(1));
        return new Maven(repository);
    }

    static Maven withPackagedJars(String name) {
        Maven maven = withoutKernelsmith(name);
        Folders.copy(Checkout.CURRENT.root().resolve("pom.xml"), maven.artifact("parent", "pom"));
        for (String module : Checkout.PUBLISHED) {
            Folders.copy(Checkout.CURRENT.pom(module), maven.artifact(module, "pom"));
            Folders.copy(Checkout.CURRENT.jar(module), maven.artifact(module, "jar"));
        }
        return maven;
    }

    private static void link(Path source, Path target, Path except) {
        Folders.create(target);
        for (Path entry : Folders.list(source)) {
            if (!entry.endsWith(except))
                Folders.unchecked(() -> Files.createSymbolicLink(target.resolve(entry.getFileName()), entry));
        }
    }

    Path artifact(String module, String extension) {
        String name = "kernelsmith-" + module;
        return repository
                .resolve(GROUP)
                .resolve(Path.of(name, Checkout.VERSION, name + "-" + Checkout.VERSION + "." + extension));
    }

    Command run(Jdk jdk, Path folder, Object... arguments) {
        return new Command(
                        folder,
                        System.getProperty("integration.maven"),
                        List.of("--batch-mode", "--no-transfer-progress", "-Dmaven.repo.local=" + repository),
                        List.of(arguments))
                .with("JAVA_HOME", jdk.home());
    }
}
