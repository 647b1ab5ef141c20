package dev.kernelsmith.standin.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.intrinsic.Half;
import dev.kernelsmith.intrinsic.MatrixTile;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.Profiler;
import dev.kernelsmith.standin.Machine;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A card gets the variant for tensor cores only if it has them, wherever the launch's arrays start. */
class TensorCoresTest extends OnCuda {
    /** Squares the matrix whose elements are their rows' numbers. */
    @Kernel(workgroupSize = 32)
    static void square(@LocalId int lane, @Shared({16, 16}) short[][] both, float[] c) {
        for (int i = lane; i < 256; i += 32) both[i / 16][i % 16] = Half.fromFloat(i >> 4);
        Workgroup.barrier();
        float[][] sums = new float[2][4];
        MatrixTile.addHalves(both, both, sums);
        for (int i = 0; i < 2; i++) {
            for (int j = 0; j < 4; j++) c[MatrixTile.row(i) * 16 + MatrixTile.column(j)] = sums[i][j];
        }
    }

    @ParameterizedTest
    @CsvSource({"75, 0, false", "75, 1, false", "80, 0, true", "90, 1, true"})
    void theCardDecides(int capability, int offset, boolean usesTensorCores) {
        install(Machine.DEFAULT.withComputeCapability(capability));
        Gpu gpu = open();
        GpuBuffer<float[]> c = gpu.allocate(float[].class, 300).slice(offset, 256);
        try (Profiler profiler = gpu.profile()) {
            new TensorCoresTestGpu(gpu).square(Grid.of(32), c);
            float[] result = c.read();
            assertThat(IntStream.range(0, 256)).allMatch(i -> result[i] == i / 16 * 120);
            assertThat(profiler.kernels().stream().flatMap(entry -> entry.variants().keySet().stream()))
                    .singleElement()
                    .matches(name -> name.contains(".tensor.") == usesTensorCores);
        }
    }
}
