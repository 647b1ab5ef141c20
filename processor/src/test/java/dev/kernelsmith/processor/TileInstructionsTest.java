package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only a variant of its own uses tensor cores, and asks for a card that has them. */
class TileInstructionsTest {
    private static final String KERNEL = """
            @Kernel(workgroupSize = 32, exactFloats = %s)
            static void k(@LocalId int lane, @Shared({16, 16}) short[][] both, short[] x, float[] out) {
                for (int i = 0; i < 8; i++) both[lane / 2][lane %% 2 * 8 + i] = x[8 * lane + i];
                Workgroup.barrier();
                float[][] sums = new float[2][4];
                MatrixTile.addHalves(both, both, sums);
                out[lane] = sums[1][2];
            }""";

    @Test
    void otherVariantsUsePlainArithmetic(@TempDir Path folder) {
        Build build = Build.ofMembers(folder, KERNEL.formatted(false));
        assertThat(build.file("KGpu.k.tensor.ptx"))
                .contains(".target sm_80", "workgroup_memory[512]", "st.shared.v4.s16", ", -16;")
                .contains("ldmatrix.sync.aligned.m8n8.x4.trans", "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32");
        assertThat(build.file("KGpu.k.ptx"))
                .contains(".target sm_75", "workgroup_memory[1024]")
                .doesNotContain("mma", "ldmatrix");
        assertThat(build.file("KGpu.k.wgsl")).doesNotContain("subgroup");
        assertThat(build.file("KGpu.java")).contains("\"tensor-cores\"").doesNotContain("\"subgroups\"");
    }

    @Test
    void exactFloatsHasNoSuchVariant(@TempDir Path folder) {
        assertThat(Build.ofMembers(folder, KERNEL.formatted(true)).file("KGpu.java"))
                .contains("KGpu.k.ptx")
                .doesNotContain("tensor");
    }
}
