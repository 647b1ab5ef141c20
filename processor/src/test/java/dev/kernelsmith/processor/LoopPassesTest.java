package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What becomes of loops and their local arrays, as the printed code shows. */
class LoopPassesTest extends StageListings {
    @Test
    void aLoopThatPollsIsNotUnrolled() {
        String polling =
                after("unroll-open", "@GlobalId int i, int[] x", "while (Atomics.get(x, i) == 0) {} x[i] = 2;");
        assertThat(count(polling, "atomic.get")).isEqualTo(1);
    }

    @Test
    void aShortSortStaysInRegistersAndATableDoesNot() {
        String sort = """
                int[] w = {x[i], x[i + 1], x[i + 2], x[i + 3], x[i + 4], x[i + 5]};
                for (int k = 1; k < 6; k++) {
                    int v = w[k];
                    int j = k;
                    for (; j > 0 && w[j - 1] > v; j--) w[j] = w[j - 1];
                    w[j] = v;
                }
                x[i] = w[3];""";
        assertThat(after("scalarise", "@GlobalId int i, int[] x", sort)).doesNotContain("w[");
        String counts = "int[] w = new int[12]; for (int v : x) w[v]++; x[i] = w[3];";
        assertThat(after("scalarise", "@GlobalId int i, int[] x", counts)).contains("w[3]");
    }

    @Test
    void theRoundsOfAWindowLeaveOutItsBorders() {
        String window = """
                float sum = 0;
                for (int k = -n; k <= n; k++) {
                    if (i + k < 0 || i + k >= a.length) continue;
                    sum += a[i + k] * b[k + n];
                }
                c[i] = sum;""";
        String code = after("unroll-counted", "@GlobalId int i, int n, float[] a, float[] b, float[] c", window);
        assertThat(firstLoop(code)).containsOnlyOnce("if ").doesNotContain("a.length", "check");
    }

    @Test
    void aLargeTriangleIsNotWrittenOutIfItsArrayStaysInMemory() {
        String tree = """
                float[] v = new float[61];
                for (int j = 0; j <= n; j++) v[j] = x[i + j];
                for (int s = 59; s >= 0; s--) for (int j = 0; j <= s; j++) v[j] = 0.4f * v[j] + 0.6f * v[j + 1];
                x[i] = v[n];""";
        String parameters = "@GlobalId int i, int n, float[] x";
        assertThat(count(after("propagate", parameters, tree), "loop loop")).isEqualTo(3);
    }

    @Test
    void anUnrolledWalkAlongARowLoadsVectors() {
        String walk = "%s sum = 0; for (int k = 0; k < n; k++) sum += x[i * n + k]; out[i] = sum;";
        for (String type : new String[] {"float", "double"}) {
            String parameters = "@GlobalId int i, int n, %s[] x, %<s[] out".formatted(type);
            assertThat(firstLoop(after("vectorise (wgsl proved aligned vectors)", parameters, walk.formatted(type))))
                    .contains("lane(", type.equals("float") ? ">> 2, 3)" : ">> 1, 1)");
        }
    }

    @Test
    void aWalkOfUnknownLengthLeavesALocalArrayInRegistersIfNothingElseKeepsItInMemory() {
        String walk = "int[] row = new int[20]; for (int k = 0; k < n; k++) row[k] = i + k; out[i] = row[%s];";
        String parameters = "@GlobalId int i, int n, int[] out";
        assertThat(after("scalarise (ptx)", parameters, walk.formatted("9"))).doesNotContain("row[", "loop loop");
        assertThat(after("scalarise (ptx)", parameters, walk.formatted("i"))).contains("row[k]");
    }

    @Test
    void aStepInsideAnIndexCountsALoop() {
        String walk = "int k = 0, sum = 0; while (k < n) sum += x[k++]; out[i] = sum;";
        assertThat(after("prune-proved (ptx proved)", "@GlobalId int i, int n, int[] x, int[] out", walk))
                .doesNotContain("check");
    }

    @Test
    void constantLoopsAndTheirArraysVanish() {
        String parameters = "@GlobalId int i, float[] x";
        String body =
                "float[] t = new float[4]; for (int k = 0; k < 4; k++) t[k] = x[i] * k; for (float v : t) x[i] += v;";
        assertThat(after("prune-shaped", parameters, body)).doesNotContain("loop ", "float[4]");
        assertThat(after("prune-shaped", parameters, body, "-Akernelsmith.disablePasses=scalarise,promote"))
                .contains("float[4] t")
                .doesNotContain("loop ");
        assertThat(after("prune-shaped", parameters, body, "-Akernelsmith.disablePasses=all"))
                .contains("loop ", "float[4] t");
    }

    @Test
    void aLongLoopThatOnlyReadsALocalArrayLetsItVanishToo() {
        String body = "int[] t = new int[60]; for (int k = 0; k < 60; k++) t[k] = x[k];"
                + "for (int k = 0; k < 60; k++) {" + "x[i] = x[i] * t[k] + k;".repeat(8) + "}";
        assertThat(after("scalarise (ptx)", "@GlobalId int i, int[] x", body)).doesNotContain("int[60]");
    }

    @Test
    void aCountedLoopRunsInRoundsWithoutChecks() {
        String round = firstLoop(after("unroll-counted", PLANE, DOT));
        assertThat(count(round, " b[")).isGreaterThanOrEqualTo(8);
        assertThat(round).doesNotContain("check ");
    }

    @Test
    void anOpenLoopIsRepeated() {
        String loop = firstLoop(after(
                "unroll-open",
                "@GlobalId int i, float[] x",
                "float v = x[i]; while (v < 100) v = v * v + 2; x[i] = v;"));
        assertThat(count(loop, "break ")).isEqualTo(16);
    }

    @Test
    void unrollingKeepsToItsBudget() {
        String loops =
                "for (int a = 0; a < 60; a++) for (int b = 0; b < 60; b++) for (int c = 0; c < 60; c++) x[i] = x[i] * a + b ^ c;";
        assertThat(after("prune-shaped", "@GlobalId int i, int[] x", loops.repeat(10)))
                .contains("loop ")
                .hasSizeLessThan(1_000_000);
    }

    @Test
    void aLoopAroundAnotherStaysRolledUnlessThatFixesTheInnerLength() {
        String parameters = "@GlobalId int i, int n, int[] x";
        String outer = "for (int a = 0; a < 8; a++) for (int b = 0; b < %s; b++) x[i] = x[i] * a + b;";
        assertThat(count(after("propagate", parameters, outer.formatted("n")), " loop "))
                .isEqualTo(2);
        assertThat(after("propagate", parameters, outer.formatted("a"))).doesNotContain(" loop ");
    }

    /** Seven arrays are made. The variable and its two reads may each hold an earlier one. */
    @Test
    void arraysThatMeetInAVariableShareTheirSparePlaces() {
        String step = "z = new int[] {z[1], z[0] + k};";
        String body = "int[] z = new int[2]; for (int k = 0; k < n; k++) {" + step.repeat(6) + "} x[i] = z[0];";
        assertThat(count(after("link-library", "@GlobalId int i, int n, int[] x", body), "int[2] "))
                .isEqualTo(7 + 3);
    }
}
