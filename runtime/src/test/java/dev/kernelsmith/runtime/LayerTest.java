package dev.kernelsmith.runtime;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only a binding knows its native library, and no device knows another. */
class LayerTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importUrl(Gpu.class.getProtectionDomain().getCodeSource().getLocation());

    @ParameterizedTest
    @CsvSource({
        "com.sun.jna.., ..runtime.wgpu..",
        "com.github.xpenatan.., ..runtime.jwebgpu..",
        "jdk.jfr.., ..runtime.profile..",
        "org.objectweb.asm.., ..runtime.jvm.. ..runtime.checked.. ..runtime.staleness..",
        "..runtime.wgpu.., ..runtime.wgpu.. dev.kernelsmith.runtime",
        "..runtime.jwebgpu.., ..runtime.jwebgpu.. dev.kernelsmith.runtime",
        "..runtime.webgpu, ..runtime.webgpu dev.kernelsmith.runtime",
        "..runtime.webgpu.api, ..runtime.webgpu.. ..runtime.wgpu.. ..runtime.jwebgpu.. dev.kernelsmith.runtime",
        "..runtime.jvm.., ..runtime.jvm.. ..runtime.checked.. dev.kernelsmith.runtime",
        "..runtime.checked.., ..runtime.checked.. dev.kernelsmith.runtime",
        "..runtime.profile.., ..runtime.profile.. dev.kernelsmith.runtime",
        "..runtime.data.., ..runtime.data.. ..runtime.jvm.. ..runtime.checked.. ..runtime.webgpu dev.kernelsmith.runtime"
    })
    void isUsedOnlyBy(String used, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users.split(" "))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(used)
                .check(CLASSES);
    }

    @Test
    void theLowerLayersKnowOfTheApiOnlyItsException() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.kernelsmith.runtime")
                .should()
                .dependOnClassesThat(
                        resideInAPackage("dev.kernelsmith.runtime").and(not(equivalentTo(GpuException.class))))
                .check(CLASSES);
    }
}
