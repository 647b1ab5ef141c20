package dev.kernelsmith.processor;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the layers that {@code docs/architecture.md} describes. */
class LayersTest {
    private static final String ROOT = "dev.kernelsmith.processor.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.kernelsmith.processor");

    @ParameterizedTest
    @CsvSource({
        "diagnostic, ''",
        "library, ''",
        "ir, diagnostic",
        "front, diagnostic ir",
        "source, diagnostic ir front",
        "bytecode, diagnostic ir front",
        "check, diagnostic ir",
        "optimise, diagnostic ir",
        "lower, diagnostic ir check optimise",
        "wgsl, diagnostic ir lower",
        "launcher, diagnostic ir lower"
    })
    void dataFlowsOneWay(String layer, String below) {
        String[] allowed = Stream.of((layer + " " + below).split(" "))
                .map(name -> ROOT + name)
                .toArray(String[]::new);

        ArchRuleDefinition.noClasses()
                .that()
                .resideInAPackage(ROOT + layer)
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage(ROOT + ".")
                        .and(DescribedPredicate.not(JavaClass.Predicates.resideInAnyPackage(allowed))))
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "com.github.javaparser.., source",
        "com.sun.source.., javac",
        "org.objectweb.., bytecode",
        "dev.kernelsmith.runtime.., none"
    })
    void onlyOnePackageKnows(String library, String layer) {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + layer)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }
}
