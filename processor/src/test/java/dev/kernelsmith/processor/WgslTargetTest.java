package dev.kernelsmith.processor;

import static dev.kernelsmith.processor.StageListings.DOT;
import static dev.kernelsmith.processor.StageListings.PLANE;
import static dev.kernelsmith.processor.StageListings.count;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The variants that WGSL gets, and what its writer must spell in one way. */
class WgslTargetTest {
    @TempDir
    Path folder;

    private Build build(String parameters, String body, String... options) {
        return Build.ofMembers(folder, "@Kernel static void k(" + parameters + ") {" + body + "}", options);
    }

    /** The kernel's own function in the plain variant. */
    private String code(String parameters, String body, String... options) {
        return function(build(parameters, body, options), "KGpu.k.wgsl");
    }

    private static String function(Build build, String file) {
        String shader = build.file(file);
        int start = shader.indexOf("fn k_(");
        return shader.substring(start, shader.indexOf("\n}", start));
    }

    @Test
    void aLoopThatGathersGetsLargeWorkgroupsWhereTheDeviceHasThem() {
        Build build = build(
                "@GlobalId int i, int n, int[] next, int[] x", "for (int k = 0; k < n; k++) x[i] += x[next[i + k]];");

        assertThat(build.file("KGpu.k.proved.wgsl")).contains("#large @compute @workgroup_size(512, 1, 1)");
        assertThat(build.file("KGpu.k.wgsl")).contains("@workgroup_size(256, 1, 1)");
        assertThat(count(build.file("KGpu.java"), "large-workgroups"))
                .as("for each language")
                .isEqualTo(2);
        assertThat(build.file("KGpu.k.json")).doesNotContain("large");
    }

    @Test
    void otherLoopsKeepTheUsualWorkgroups() {
        assertThat(build("@GlobalId int i, int n, int[] a, int[] x", "for (int k = 0; k < n; k++) x[i] += a[i + k];")
                        .file("KGpu.java"))
                .doesNotContain("large");
    }

    @Test
    void onlyAnUnsignedRemainderIsLeftToTheDriver() {
        assertThat(code("@GlobalId int i, int[] x", "x[i] = i % 10;")).contains("u32(i_) % 10u");
        assertThat(code("@GlobalId int i, int[] x", "x[i] = x[i] % 10;")).contains("remainder_i32(");
    }

    @Test
    void aThreeWayComparisonIsDisguised() {
        assertThat(code("@GlobalId int i, int a, int b, int[] x", "x[i] = a < b ? -1 : a > b ? 1 : 0;"))
                .contains("launch.zero");
        assertThat(code("@GlobalId int i, int a, int b, int[] x", "x[i] = a < b ? -1 : b > a ? 1 : 0;"))
                .doesNotContain("launch.zero");
    }

    @Test
    void aKernelThatSeesItsWorkgroupIsNotCoarsened() {
        assertThat(build(PLANE + ", @LocalId int lane", DOT).shaders())
                .containsExactly(
                        "KGpu.k.aliased.wgsl", "KGpu.k.proved.aligned.wgsl", "KGpu.k.proved.wgsl", "KGpu.k.wgsl");
    }

    @Test
    void anArrayWithLanesIsDeclaredAsVectors() {
        String sum = "y[i] = x[%s] + x[%<s + 1] + x[%<s + 2] + x[%<s + 3];";

        assertThat(build("@GlobalId int i, float[] x, float[] y", sum.formatted("4 * i"))
                        .file("KGpu.k.wgsl"))
                .contains("x_: array<vec4<f32>>");
        assertThat(build("@GlobalId int i, float[] x, float[] y", sum.formatted("2 * i"))
                        .file("KGpu.k.wgsl"))
                .doesNotContain("vec4");
    }

    @Test
    void alignedNeighboursAreStoredAsAVector() {
        Build build = build("@GlobalId int i, float[] x, float[] y", "new Float4(x[i], 1, 2, 3).store(y, 4 * i);");

        assertThat(count(function(build, "KGpu.k.wgsl"), "y_[")).isEqualTo(1);
        assertThat(count(function(build, "KGpu.k.x4.wgsl"), "= vec4(")).isEqualTo(5);
    }

    @Test
    void aStoreToPartOfAVectorHasAVariantWithoutVectorsBehindIt() {
        Build build = build("@GlobalId int i, double[] y", "y[2 * i] = i; if (i > 3) y[2 * i + 1] = 1;");

        assertThat(build.file("KGpu.k.vec4.wgsl")).contains("array<vec2<f64>>");
        assertThat(build.file("KGpu.k.wgsl")).doesNotContain("vec2");
    }

    @Test
    void aLongIsNeverDividedByWhatADriverCanKnow() {
        assertThat(build("@GlobalId int i, long[] x", "x[i] = x[i] / 10 + x[i] % 60;")
                        .file("KGpu.k.wgsl"))
                .doesNotContain(" / ", " % ");
        assertThat(code("@GlobalId int i, long[] x", "x[i] /= i > 0 ? 10 : 60;"))
                .containsPattern(" / .*launch.zero");
    }

    @Test
    void printsAndAssertsCostNothingWhenAbsent() {
        assertThat(build(PLANE, DOT).file("KGpu.k.wgsl")).doesNotContain("prints", "asserts");
    }
}
