package dev.kernelsmith.conformance.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import dev.kernelsmith.conformance.harness.Warnings;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;

/** Data from past the grid is reported from any launch of a graph, and not only from its first. */
class GraphWarningsTest {
    @Kernel(workgroupSize = 8)
    static void sumIfAsked(@GlobalId int i, @LocalId int lane, int[] asked, @Pad(0) int[] x, int[] out) {
        if (asked[0] == 0) return;
        int sum = Workgroup.sum(x[i]);
        if (lane == 0) out[0] = sum;
    }

    @OnTranslatedCode
    void aLaterLaunchWarnsOnce(Device device) {
        try (Gpu gpu = device.open()) {
            GpuBuffer<int[]> asked = gpu.allocate(int[].class, 1);
            GpuBuffer<int[]> x = gpu.upload(new int[] {1, 1, 1, 1, 1, 1, 1, 1});
            GpuBuffer<int[]> out = gpu.allocate(int[].class, 1);
            GpuGraph graph = gpu.capture(() -> {
                out.fill(-1);
                new GraphWarningsTestGpu(gpu).sumIfAsked(Grid.of(5), asked, x, out);
            });
            Runnable twice = () -> {
                graph.launch();
                graph.launch();
                gpu.finish();
            };
            assertThat(Warnings.during(twice)).isEmpty();
            asked.fill(1);
            assertThat(Warnings.during(twice)).singleElement().asString().contains("sumIfAsked", "past the grid");
            assertThat(out.read()).containsExactly(8);
        }
    }
}
