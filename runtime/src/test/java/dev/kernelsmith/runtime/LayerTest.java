package dev.kernelsmith.runtime;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.kernelsmith.format.KernelFormat;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the layout that {@code docs/architecture.md} describes. */
class LayerTest {
    private static final String ROOT = "dev.kernelsmith.runtime";
    private static final String API = "api";
    private static final int MAX_FILES_IN_A_PACKAGE = 30;
    private static final JavaClasses CLASSES = classesBeside(Gpu.class);

    /** Each package with those that it may use, from the bottom up. */
    private static final Map<String, List<String>> LAYERS = parse("""
            threads:
            descriptor:
            staleness: descriptor
            driver: descriptor
            data: driver threads
            profile: descriptor driver
            launch: data descriptor driver
            queue: driver threads
            jna:
            webgpu.api: driver
            webgpu.shader: driver
            webgpu: descriptor driver launch queue threads webgpu.api webgpu.shader
            wgpu: driver jna threads webgpu.api
            jwebgpu: driver webgpu.api
            cuda.api:
            cuda.libcuda: cuda.api jna threads
            cuda.stream: cuda.api driver queue
            cuda.memory: cuda.api cuda.stream driver queue threads
            cuda: cuda.api cuda.memory cuda.stream descriptor driver launch queue threads
            mixed: data descriptor driver
            jvm.site:
            jvm.split:
            jvm.cancel: driver
            jvm.queue: driver threads
            jvm.bytecode: descriptor jvm.site
            jvm.analysis: descriptor jvm.bytecode jvm.site
            jvm.run: data descriptor driver threads jvm.bytecode jvm.cancel jvm.queue jvm.site jvm.split
            jvm.rewrite: descriptor jvm.analysis jvm.bytecode jvm.cancel jvm.run jvm.site jvm.split
            jvm: descriptor driver jvm.analysis jvm.bytecode jvm.cancel jvm.queue jvm.rewrite jvm.run jvm.site
            checked: descriptor driver jvm jvm.run jvm.site
            discovery: driver checked cuda cuda.api cuda.libcuda jvm jwebgpu mixed webgpu webgpu.api wgpu
            session: data descriptor driver profile threads
            call: data descriptor driver session staleness threads
            api: call checked data descriptor discovery driver profile session
            """);

    @Test
    void everyPackageHasALayer() {
        assertThat(CLASSES.stream().map(LayerTest::layerOf).distinct())
                .containsExactlyInAnyOrderElementsOf(LAYERS.keySet());
    }

    @Test
    void noLayerMayUseOneAboveIt() {
        Set<String> below = new HashSet<>();
        LAYERS.forEach((layer, used) -> {
            assertThat(below).as("what lies below %s", layer).containsAll(used);
            below.add(layer);
        });
    }

    @Test
    void eachPackageUsesOnlyWhatItsLayerAllows() {
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> !isAllowed(use))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "com.sun.jna.., ..runtime.jna.. ..runtime.wgpu.. ..runtime.cuda.libcuda..",
        "com.github.xpenatan.., ..runtime.jwebgpu..",
        "jdk.jfr.., ..runtime.profile..",
        "org.objectweb.asm.., ..runtime.jvm.. ..runtime.checked.. ..runtime.staleness.."
    })
    void aLibraryIsUsedOnlyBy(String used, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users.split(" "))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(used)
                .check(CLASSES);
    }

    @Test
    void onlyThePerformanceReportKnowsADriverInTheApi() {
        noClasses()
                .that()
                .resideInAPackage(ROOT)
                .and()
                .haveNameNotMatching(".*\\.PerformanceReport.*")
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + ".checked"))
                .check(CLASSES);
    }

    @Test
    void theExportedPackageHoldsOnlyPublicTypes() {
        assertThat(files(CLASSES).filter(type -> layerOf(type).equals(API)))
                .isNotEmpty()
                .allMatch(type -> type.getModifiers().contains(JavaModifier.PUBLIC));
    }

    @Test
    void onlyTheClassForFormat1MatchesPatternsInShaders() {
        assertThat(CLASSES.stream()
                        .filter(type -> layerOf(type).matches("launch|cuda.*|webgpu.*|wgpu|jwebgpu"))
                        .filter(type -> type.getMethodCallsFromSelf().stream()
                                .anyMatch(call ->
                                        call.getTargetOwner().getPackageName().equals("java.util.regex")
                                                || call.getTarget()
                                                        .getFullName()
                                                        .matches("java.lang.String.replace(All|First).*")))
                        .map(JavaClass::getSimpleName))
                .containsExactly("Format1");
    }

    @Test
    void noPackageIsCrowded() {
        assertThat(files(CLASSES).collect(Collectors.groupingBy(LayerTest::layerOf, Collectors.counting())))
                .allSatisfy((layer, count) -> assertThat(count).as(layer).isLessThanOrEqualTo(MAX_FILES_IN_A_PACKAGE));
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(Stream.concat(files(CLASSES), files(classesBeside(KernelFormat.class)))
                        .map(JavaClass::getSimpleName))
                .doesNotHaveDuplicates();
    }

    /** Any layer may throw the API's exceptions. */
    private static boolean isAllowed(Dependency use) {
        JavaClass target = use.getTargetClass().getBaseComponentType();
        if (!target.getPackageName().startsWith(ROOT) || target.isAssignableTo(GpuException.class)) {
            return true;
        }
        String from = layerOf(use.getOriginClass());
        return from.equals(layerOf(target))
                || LAYERS.getOrDefault(from, List.of()).contains(layerOf(target));
    }

    private static String layerOf(JavaClass type) {
        return type.getPackageName().equals(ROOT) ? API : type.getPackageName().substring(ROOT.length() + 1);
    }

    private static Stream<JavaClass> files(JavaClasses classes) {
        return classes.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"));
    }

    private static JavaClasses classesBeside(Class<?> type) {
        return new ClassFileImporter()
                .importUrl(type.getProtectionDomain().getCodeSource().getLocation());
    }

    private static Map<String, List<String>> parse(String table) {
        Map<String, List<String>> layers = new LinkedHashMap<>();
        table.lines()
                .map(line -> List.of(line.split(":? |:")))
                .forEach(names -> layers.put(names.get(0), names.subList(1, names.size())));
        return layers;
    }
}
