package dev.kernelsmith.processor;

import static dev.kernelsmith.processor.StageListings.DOT;
import static dev.kernelsmith.processor.StageListings.PLANE;
import static dev.kernelsmith.processor.StageListings.count;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The instructions that PTX gets. The conformance suite shows that they give Java's results. */
class PtxTargetTest {
    @TempDir
    Path folder;

    private Build build(String annotation, String parameters, String body, String... options) {
        return Build.ofMembers(folder, annotation + " static void k(" + parameters + ") {" + body + "}", options);
    }

    private String code(String parameters, String body) {
        return build("@Kernel", "@GlobalId int i, " + parameters, body).file("KGpu.k.ptx");
    }

    /** The part of the entry point that runs if nothing faults. */
    private static String mainPath(String code) {
        return code.substring(code.indexOf(".entry"), code.indexOf("exit;"));
    }

    @Test
    void onlyADivisorThatServesOftenGetsAReciprocal() {
        String parameters = "int n, double d, double[] x";

        assertThat(mainPath(code(parameters, "for (int j = 0; j < n; j++) x[i * n + j] /= d;")))
                .containsOnlyOnce("rcp.rn.f64")
                .doesNotContain("div.rn.f64");
        assertThat(mainPath(code(parameters, "x[i] /= 3;"))).doesNotContain("rcp.rn.f64", "div.rn.f64");
        assertThat(code(parameters, "x[i] /= d;")).contains("div.rn.f64").doesNotContain("rcp.rn.f64");
    }

    @Test
    void theExponentialOfAFloatIsApproximateOnlyWhereSubnormalsAreFlushed() {
        String parameters = "@GlobalId int i, float[] x";
        String body = "x[i] = (float) Math.exp(x[i]);";

        assertThat(build("@Kernel", parameters, body).file("KGpu.k.ptx"))
                .contains("ex2.approx.ftz.f32")
                .doesNotContain("call");
        assertThat(build("@Kernel(exactFloats = true)", parameters, body).file("KGpu.k.ptx"))
                .doesNotContain("ex2");
    }

    @Test
    void anOptionLeavesItOut() {
        Build build = build("@Kernel", PLANE, DOT, "-Akernelsmith.ptx=false");

        assertThat(build.file("KGpu.java")).doesNotContain("ptx");
        assertThat(build.output().resolve("KGpu.k.ptx")).doesNotExist();
        assertThat(build("@Kernel", PLANE, DOT, "-Akernelsmith.ptx=no").messages())
                .singleElement()
                .asString()
                .contains("kernelsmith.ptx has `no`");
    }

    @Test
    void aCheckedAccessIsBareAndAnUncheckedOneIsConfined() {
        String parameters = "@GlobalId int i, int[] x, int[] y";
        String body = "y[i] = x[3 * i];";

        assertThat(mainPath(build("@Kernel", parameters, body).file("KGpu.k.ptx")))
                .contains("\tst.global.b32")
                .doesNotContain("min.u32");
        assertThat(build("@Kernel(boundsChecks = false)", parameters, body).file("KGpu.k.ptx"))
                .contains("min.u32")
                .containsPattern("@%p\\d+ st.global.b32");
    }

    @Test
    void narrowElementsAndFloatAtomicsHaveTheirOwnInstructions() {
        assertThat(code("byte[] x, short[] y, float[] sum", "x[i] = (byte) y[i]; Atomics.add(sum, 0, 1f);"))
                .contains("ld.global.nc.s16", "st.global.s8", "atom.global.add.f32")
                .doesNotContain("atom.global.cas");
    }

    @Test
    void alignedNeighboursMoveAsOneVector() {
        String sum = "y[i] = x[%s] + x[%<s + 1] + x[%<s + 2] + x[%<s + 3];";

        assertThat(code("float[] x, double[] y", sum.formatted("4 * i"))).containsOnlyOnce("ld.global.nc.v4.f32");
        assertThat(code("float[] x, double[] y", sum.formatted("3 * i"))).doesNotContain(".v4", ".v2");
    }

    @Test
    void onlyALoadThatCouldPassAStoreNeedsAVariantForAliases() {
        String parameters = "@GlobalId int i, int[] x, int[] y";

        assertThat(build("@Kernel", parameters, "y[i] = x[i];").file("KGpu.java"))
                .doesNotContain("aliased.ptx");
        Build reloading = build("@Kernel", parameters, "y[i] = x[i]; y[i] += x[i];");
        assertThat(count(reloading.file("KGpu.k.aliased.ptx"), "ld.global"))
                .isGreaterThan(count(reloading.file("KGpu.k.ptx"), "ld.global"));
    }

    @Test
    void theChecksOfStraightCodeAreOneBranch() {
        String path = mainPath(code("int n, int[] x, int[] y", "y[i] = x[i - 1] + x[i] + x[i + 1] + x[i + n];"));

        assertThat(path).containsOnlyOnce("bra find_fault").doesNotContain("bra fault");
        assertThat(count(path, "setp.lt.u32"))
                .as("the guard, three of x, and y")
                .isEqualTo(5);
    }

    @Test
    void aTableOfIndicesIsTestedByItsExtremes() {
        String path = mainPath(code("int n, int[] x, int[] y", """
                int sum = 0;
                for (int row = 0; row < 6; row++)
                    for (int column = 0; column < 6; column++) sum += x[Math.min(i + row, n) * n + Math.min(i + column, n)];
                y[i] = sum;"""));

        assertThat(count(path, "ld.global")).isEqualTo(36);
        assertThat(count(path, "setp.lt.u32")).as("the guard, six of x, and y").isEqualTo(8);
    }

    @Test
    void nothingIsDividedByAConstantAndNoLongIsMultipliedWhole() {
        assertThat(code("int[] x, long[] y", "x[i] = x[i] / 7 + x[i] % 32; y[i] = y[i] / 10 * y[i] % 1000 * 641;"))
                .doesNotContain("div.", "rem.", "mul.lo.s64");
    }

    @Test
    void faultsBeforeABarrierShareNoPath() {
        String body = "x[i] = x[x[i]]; %s x[i] = x[x[i]];";

        assertThat(code("int[] x", body.formatted(""))).contains("bra report_fault");
        assertThat(code("int[] x", body.formatted("Workgroup.barrier();"))).doesNotContain("report_fault");
    }

    @Test
    void onlyTheRarePathOfALibraryFunctionIsACall() {
        String code = code("double[] x", "x[i] = Math.sin(x[i]);");

        assertThat(code.lines().filter(line -> line.startsWith(".func")))
                .isNotEmpty()
                .allMatch(line -> line.contains("Large"));
    }

    @Test
    void theSineAndCosineOfOneAngleShareAllArithmetic() {
        for (String type : List.of("float", "double")) {
            String parameters = type + "[] x, " + type + "[] y";
            String sine = "y[2 * i] = (" + type + ") Math.sin(3 * x[i]);";
            String cosine = "y[2 * i + 1] = (" + type + ") Math.cos(%s * x[i]);";
            long alone = count(mainPath(code(parameters, sine)), "fma.rn");

            assertThat(alone).isPositive();
            assertThat(count(mainPath(code(parameters, sine + cosine.formatted(3))), "fma.rn"))
                    .as(type)
                    .isEqualTo(alone);
            assertThat(count(mainPath(code(parameters, sine + cosine.formatted(5))), "fma.rn"))
                    .as(type)
                    .isEqualTo(2 * alone);
        }
    }

    @Test
    void theUsualPathOfALogarithmOrAnArcsineHasOnlyEstimates() {
        assertThat(mainPath(code("double[] x", "x[i] = Math.pow(Math.log(x[i]), Math.asin(x[i]));")))
                .contains("rcp.approx.ftz.f64", "rsqrt.approx.ftz.f64")
                .doesNotContain("div.", "rcp.rn", "sqrt.rn", ".f32");
    }

    @Test
    void theLogarithmOfAPowersBaseLeavesTheLoop() {
        String path = mainPath(code("int n, double[] x", """
                double rate = x[i];
                double sum = 0;
                for (int t = 0; t < n; t++) sum += Math.pow(1 + rate, t);
                x[i] = sum;"""));

        assertThat(path).containsOnlyOnce("rcp.approx");
        assertThat(path.indexOf("rcp.approx")).isLessThan(path.indexOf("\nloop"));
        assertThat(mainPath(code("double[] x", "x[i] = Math.pow(10, x[i]);"))).doesNotContain("rcp.");
    }

    @Test
    void aDoubleThatFitsNoInstructionIsLoadedFromConstantMemory() {
        String code = code("double[] x", "x[i] = (x[i] * 0.1 + 2.5) * 0.1;");

        assertThat(code).contains("double_constants[1] = {\n\t0d3FB999999999999A\n}");
        assertThat(mainPath(code)).containsOnlyOnce("ld.const.f64").contains("0d4004000000000000");
    }
}
