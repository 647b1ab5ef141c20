package dev.kernelsmith.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the published jars hold. */
class JarsIT {
    private static final Checkout JARS = Checkout.CURRENT;

    @Test
    void theProcessorBringsNoClassUnderAnothersName() {
        assertThat(Folders.entries(JARS.jar("processor")))
                .filteredOn(name -> name.endsWith(".class"))
                .allMatch(name -> name.startsWith("dev/kernelsmith/"))
                .contains(
                        "dev/kernelsmith/shaded/javaparser/JavaParser.class",
                        "dev/kernelsmith/shaded/asm/ClassReader.class");
        assertThat(Folders.read(JARS.pom("processor")).split("<dependency>"))
                .filteredOn(dependency -> dependency.contains("<scope>compile</scope>"))
                .singleElement()
                .asString()
                .contains("kernelsmith-annotations");
    }

    @Test
    void theProcessorBringsItsLibrariesLicences() {
        assertThat(Folders.read(JARS.jar("processor"), "META-INF/NOTICE")).contains("JavaParser Team", "INRIA");
        assertThat(Folders.read(JARS.jar("processor"), "META-INF/LICENSE")).contains("Apache License");
    }

    @Test
    void internalsAreNotExported() {
        assertThat(Api.of(
                                JARS,
                                Stream.concat(Api.MODULES.stream(), Stream.of("format"))
                                        .toList())
                        .packages())
                .isSubsetOf(
                        "dev.kernelsmith.algorithms",
                        "dev.kernelsmith.annotation",
                        "dev.kernelsmith.intrinsic",
                        "dev.kernelsmith.runtime",
                        "dev.kernelsmith.selftest",
                        "dev.kernelsmith.spark");
    }

    @Test
    void eachHasItsSourcesAndJavadoc() {
        if (!System.getProperty("integration.quick", "").isEmpty())
            Tools.missing("-Dquick makes no sources or Javadoc jars.");
        for (String module : Checkout.PUBLISHED) {
            String jar = JARS.jar(module).toString();
            List<String> sources = Folders.entries(Path.of(jar.replaceFirst("\\.jar$", "-sources.jar")));
            List<String> pages = Folders.entries(Path.of(jar.replaceFirst("\\.jar$", "-javadoc.jar")));

            assertThat(Folders.entries(Path.of(jar)))
                    .filteredOn(name -> name.matches("dev/kernelsmith/(?!shaded/)[\\w/]+\\.class"))
                    .isNotEmpty()
                    .allSatisfy(name -> assertThat(sources).contains(name.replace(".class", ".java")));
            assertThat(pages).anyMatch(name -> name.matches(".*dev/kernelsmith/\\w+/[A-Z]\\w+\\.html"));
        }
    }
}
