package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.format.ShaderSwitch;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What kernels get for the shader compilers of DX12 and Metal. */
class CompactVariantsTest {
    @TempDir
    Path folder;

    @Test
    void aLongShaderGetsAShortOneThatComesFirst() {
        Build build = Build.ofMembers(
                folder, """
                @Kernel static void brief(@GlobalId int i, int[] x) { x[i]++; }
                @Kernel static void k(@GlobalId int i, int[] x) {
                    int h = x[i];
                    %s
                    x[i] = h;
                }""".formatted("for (int k = 0; k < 60; k++) h = (h ^ h >>> 7) * 31 + k;".repeat(12)));
        assertThat(build.shaders()).filteredOn(name -> name.contains("compact")).containsExactly("KGpu.k.compact.wgsl");
        assertThat(build.file("KGpu.k.compact.wgsl").length())
                .isLessThan(build.file("KGpu.k.wgsl").length() * 2 / 3);
        assertThat(build.file("KGpu.java").lines().filter(line -> line.contains("\"KGpu.k.")))
                .first()
                .asString()
                .contains("KGpu.k.compact.wgsl", "\"compact\"");
        assertThat(build.file("KGpu.k.json")).doesNotContain("compact");
    }

    @Test
    void soDoesOneWithManyExits() {
        Build build = Build.ofMembers(folder, """
                @Kernel static void k(@GlobalId int i, int[] x, int[] out) {
                    int[] row = new int[20];
                    for (int k = 0; k < row.length; k++) row[k] = i + k;
                    for (int last = Math.floorMod(x[i], 19); last >= 0; last--)
                        for (int k = 0; k <= last; k++) row[k] = row[k] * 3 - row[k + 1];
                    out[i] = row[0];
                }""");
        assertThat(build.file("KGpu.k.proved.wgsl").length()).isLessThan(32_000);
        assertThat(build.shaders()).contains("KGpu.k.compact.wgsl");
    }

    @Test
    void aKernelWithBarriersHidesWhatFxcTakesForRaces() {
        Build build = Build.ofMembers(folder, """
                @Kernel static void k(@LocalId int lane, int n, int[] total) {
                    if (n > 3) total[0] = Workgroup.sum(lane);
                }""");
        assertThat(build.file("KGpu.k.wgsl")).contains("launch.n_ > 3i", "total_index(0i)");
        assertThat(build.file("KGpu.k.compact.wgsl"))
                .contains("bitcast<u32>(launch.n_) + launch.zero) > 3i")
                .containsPattern("total_index\\(.*local_index_ & .*launch.zero");
    }

    @Test
    void eachComparisonOfFloatsCanUseKeys() {
        String shader = Build.ofMembers(folder, """
                @Kernel static void k(@GlobalId int i, float a, float b, int[] x) {
                    x[i] = (a < b ? 1 : 0) + (a >= b ? 2 : 0) + (a != b ? 4 : 0);
                }""").file("KGpu.k.wgsl");
        assertThat(ShaderSwitch.COMPARE_KEYS.turnOn(shader))
                .contains(
                        "nan_high(launch.a_) < nan_low(",
                        "nan_low(launch.a_) >= nan_high(",
                        "nan_high(launch.a_) == nan_low(")
                .contains("\nfn nan_high(", "\nfn nan_low(");
    }
}
