package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limit on a kernel's growth counts the code that unrolling leaves. */
class UnrollingBudgetTest {
    @Test
    void whatFoldsAwayCostsNothing(@TempDir Path folder) {
        String loop = """
                for (int k = 0; k < 40; k++) if (k == 7) x[i] = x[i] * k + x[i + k] * x[i + 2 * k] - x[i + 3 * k];
                """;
        String kernel = "@Kernel static void k(@GlobalId int i, int[] x) {" + loop.repeat(24) + "}";
        Build build = Build.ofMembers(folder, kernel, "-Akernelsmith.printIr=propagate");
        String beforeCompact = build.file("KGpu.k.ir").split("\\(wgsl compact", 2)[0];
        assertThat(beforeCompact).contains("// after propagate").doesNotContain("loop ");
    }
}
