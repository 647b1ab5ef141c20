package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Halves take the hardware's conversions only where those give Java's bits. */
class HalfInstructionsTest {
    @Test
    void ptxHasThemAndWgslDoesNot(@TempDir Path folder) {
        Build build = Build.ofMembers(
                folder,
                "@Kernel static void k(@GlobalId int i, short[] x) { x[i] = Half.fromFloat(3 * Half.toFloat(x[i])); }");
        assertThat(build.file("KGpu.k.ptx")).contains("cvt.f32.f16 ", "cvt.rn.f16.f32 ");
        assertThat(build.file("KGpu.k.wgsl")).doesNotContain("pack2x16float", "f16");
    }
}
