package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** A user's POM, made from the lines that the manual gives. */
record Pom(String text) {
    static Pom of(String artifact, String lines) {
        return new Pom("""
                <project>
                <modelVersion>4.0.0</modelVersion>
                <groupId>com.example</groupId>
                <artifactId>%s</artifactId>
                <version>1</version>
                %s</project>
                """.formatted(artifact, lines));
    }

    static Pom fromReadme(String artifact) {
        return of(artifact, Checkout.CURRENT.snippet("README.md", "xml", "kernelsmith-processor"));
    }

    Pom withDependency(String group, String artifact, String version) {
        String dependency =
                "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>";
        return insert(dependency.formatted(group, artifact, version), "</dependencies>");
    }

    /** Adds the shade plugin, with more lines in its configuration. */
    Pom shading(String mainClass, String configuration) {
        String plugin = new Pom(Checkout.CURRENT.snippet("docs/builds.md", "xml", "maven-shade-plugin"))
                .insert(configuration, "</configuration>")
                .text();
        return insert(plugin.replace("com.example.Main", mainClass), "</plugins>");
    }

    private Pom insert(String lines, String before) {
        assertThat(text).containsOnlyOnce(before);
        return new Pom(text.replace(before, lines + before));
    }

    void writeIn(Path folder) {
        Folders.write(folder.resolve("pom.xml"), text);
    }
}
