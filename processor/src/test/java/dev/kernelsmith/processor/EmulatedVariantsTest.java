package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which kernels get shaders for devices without features, and what those may hold. */
class EmulatedVariantsTest {
    private static final String DOUBLES =
            "@Kernel static void k(@GlobalId int i, long n, double[] x, double[] y) { y[i] = Math.exp(x[i]) / n; }";

    @TempDir
    Path folder;

    @Test
    void twoStandardFilesServeEveryLaunch() {
        Build build = Build.ofMembers(folder, DOUBLES);
        assertThat(build.shaders())
                .filteredOn(name -> name.contains("emulated"))
                .containsExactly("KGpu.k.emulated.aliased.wgsl", "KGpu.k.emulated.wgsl")
                .allSatisfy(name -> assertThat(build.file(name)).doesNotContain("f64", "i64", "u64"));
        assertThat(build.file("KGpu.java")).contains("KGpu.k.emulated.wgsl#windowed");
        assertThat(build.file("KGpu.k.json"))
                .contains("\"emulates\": [\"f64\", \"i64\"]")
                .contains("emulated.wgsl\", \"covers\": [256, 1, 1], \"preconditions\": [\"distinct-arrays\"]")
                .doesNotContain("KGpu.k.wgsl", "#");
    }

    /** A driver inlines each call, and FXC then takes half a minute over one logarithm. */
    @Test
    void aFunctionOfMathHasOneCopyOfItsArithmetic() {
        Build build = Build.ofMembers(
                folder, "@Kernel static void k(@GlobalId int i, double[] x) { x[i] = Math.sin(x[i]); }");
        String shader = build.file("KGpu.k.emulated.wgsl");
        assertThat(calls(shader, "SoftFma_fma")).isEqualTo(1);
        assertThat(calls(shader, "SoftDouble_multiply")).isZero();
    }

    @Test
    void branchesShareOneCopyOfAFunction() {
        Build build = Build.ofMembers(folder, """
                @Kernel static void k(@GlobalId int i, double[] x, double[] y) {
                    if (i % 2 == 0) y[i] = Math.pow(x[i], y[i]);
                    else x[i] = Math.pow(y[i], x[i]);
                }""");
        assertThat(calls(build.file("KGpu.k.emulated.wgsl"), "DoublePow_powFromLog"))
                .isEqualTo(1);
    }

    private static long calls(String shader, String function) {
        return Pattern.compile("(?<!fn )\\b" + function + "_\\(")
                .matcher(shader)
                .results()
                .count();
    }

    @Test
    void onlyEmulatedSubgroupsNeedWorkgroupMemory() {
        Build build =
                Build.ofMembers(folder, "@Kernel static void k(@GlobalId int i, int[] x) { x[i] = Subgroup.sum(i); }");
        assertThat(build.file("KGpu.java"))
                .contains(".compactWorkgroupMemory(1024)")
                .doesNotContain(".workgroupMemory(");
        assertThat(build.file("KGpu.k.emulated.wgsl")).doesNotContain("subgroup");
    }

    @Test
    void otherKernelsGetNone() {
        Build build = Build.ofMembers(
                folder,
                "@Kernel static void plain(@GlobalId int i, float[] x) { x[i] = i; }"
                        + "@Kernel static void atomic(@GlobalId int i, long[] x) { Atomics.max(x, 0, i); }");
        assertThat(build.shaders()).isNotEmpty().noneMatch(name -> name.contains("emulated"));
    }

    @Test
    void anOptionLeavesThemOut() {
        Build build = Build.ofMembers(folder, DOUBLES, "-Akernelsmith.emulation=false");
        assertThat(build.shaders()).isNotEmpty().noneMatch(name -> name.contains("emulated"));
        assertThat(build.output().resolve("KGpu.k.json")).doesNotExist();
    }
}
