package dev.kernelsmith.processor;

import static dev.kernelsmith.processor.StageListings.count;
import static dev.kernelsmith.processor.StageListings.firstLoop;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which accesses stay in memory, as the printed code shows. */
class PromotionTest {
    private static final String SUM = "for (int k = 0; k < n; k++) c[i] += a[k];";

    @TempDir
    Path folder;

    private Build build(String body, String... options) {
        return Build.ofMembers(
                folder, "@Kernel static void k(@GlobalId int i, int n, int[] a, int[] c) {" + body + "}", options);
    }

    /** The simplified code, in which the array {@code c} has no prime, whatever variables share its name. */
    private String simplified(String variant, String body) {
        String listing = build(body, "-Akernelsmith.printIr=prune-simplified").file("KGpu.k.ir");
        int start = listing.indexOf("// after prune-simplified (" + variant + ")\n");
        assertThat(start).isNotNegative();
        return listing.substring(start, listing.indexOf("\n}", start)).replaceAll("c'\\d+(?=[\\[.])", "c");
    }

    private String simplified(String body) {
        return simplified("wgsl", body);
    }

    @Test
    void aSumIsLoadedBeforeItsLoopAndStoredAfterItIfItRan() {
        String code = simplified(SUM);
        assertThat(firstLoop(code)).doesNotContain("c[").contains("<u c.length");
        assertThat(code).containsSubsequence("= c[$global_id.x]?", "loop ", "if changed", "c[$global_id.x] =");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "c[i] = 0;" + SUM,
                "c[i * n + 1] = 0; for (int k = 0; k < n; k++) c[1 + n * i] += a[k];",
                "c[i] = 0; for (int j = 0; j < n; j++) " + SUM,
                "c[i] = 0; for (int k = 0; k < 9; k++) c[i] += a[k];",
                "c[i] = 0; for (int k = 0; k < 9; k++) if (k < n) c[i] += a[k];",
                "c[i] = n; a[i] = c[i];"
            })
    void aStoredValueIsNeitherLoadedNorStoredTwice(String body) {
        assertThat(simplified(body)).containsOnlyOnce("c[").doesNotContain("changed");
    }

    @Test
    void neighboursEachGetARegister() {
        assertThat(firstLoop(simplified("for (int k = 0; k < n; k++) { c[2 * i] += a[k]; c[2 * i + 1] ^= c[2 * i]; }")))
                .doesNotContain("c[");
    }

    @Test
    void aReturnStoresFirst() {
        assertThat(firstLoop(simplified("for (int k = 0; k < n; k++) { c[i] += a[k]; if (c[i] > 9) return; }")))
                .containsOnlyOnce("c[")
                .containsSubsequence("if changed", "c[$global_id.x]", "break exit");
    }

    @Test
    void aLoadThatMayReachTheElementKeepsItsStores() {
        assertThat(firstLoop(simplified("for (int k = 0; k < n; k++) c[i * n] += c[i * n + k];")))
                .satisfies(loop -> assertThat(count(loop, "c[")).isEqualTo(2));
        assertThat(firstLoop(simplified("wgsl aliased", SUM)))
                .containsOnlyOnce("c[$global_id.x]")
                .contains("] = c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c[i + k] = 1;", "Atomics.add(a, 0, 1);", "Workgroup.barrier();"})
    void anythingThatMayChangeTheElementKeepsItInMemory(String other) {
        assertThat(firstLoop(simplified("for (int k = 0; k < n; k++) { c[i] += k; " + other + " }")))
                .contains("c[$global_id.x] = c[$global_id.x] + k");
    }

    @Test
    void aRareUpdateLoadsNothingBeforehand() {
        assertThat(simplified("if (a[i] == 1) c[i]++; if (a[i] == 2) c[i]--;")).doesNotContain("changed", "]?");
    }

    @Test
    void ptxServesAliasedArraysApartIfStoresHaveMoved() {
        Build build = build("for (int k = 0; k < n; k++) { c[i] = k; a[i + n] = -k; }");
        assertThat(build.file("KGpu.k.aliased.ptx")).isNotEqualTo(build.file("KGpu.k.ptx"));
    }
}
