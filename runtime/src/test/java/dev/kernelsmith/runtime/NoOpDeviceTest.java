package dev.kernelsmith.runtime;

import static dev.kernelsmith.runtime.Handwritten.AXPY;
import static dev.kernelsmith.runtime.Handwritten.iota;
import static dev.kernelsmith.runtime.Handwritten.queue;
import static dev.kernelsmith.runtime.Handwritten.withArrays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NoOpDeviceTest {
    private final Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.NO_OP));

    @Test
    void recordsLaunchesWithoutRunningThem() {
        int[] out = {5, 5};
        GpuBuffer<int[]> buffer = gpu.upload(iota(2));
        withArrays(Handwritten.CHURN, gpu, Grid.of(2), 3, out);
        queue(AXPY, gpu, Grid.indirect(buffer, 0, 1), 4, buffer, buffer);
        assertThat(out).containsExactly(5, 5);
        assertThat(buffer.read()).containsExactly(0, 1);
        gpu.close();

        List<RecordedLaunch> launches = gpu.takeRecordedLaunches();
        assertThat(launches)
                .extracting(RecordedLaunch::kernel)
                .containsExactly("Handwritten.churn", "Handwritten.axpy");
        assertThat(launches).extracting(RecordedLaunch::grid).containsExactly(Grid.of(2), Grid.indirect(buffer, 0, 1));
        assertThat(launches.get(1).arguments())
                .containsExactly(Map.entry("a", 4), Map.entry("x", buffer), Map.entry("y", buffer));
        assertThat(gpu.takeRecordedLaunches()).isEmpty();
    }

    @Test
    void recordsAGraphsLaunchesEachTimeThatItIsLaunched() {
        GpuBuffer<int[]> buffer = gpu.upload(iota(2));
        GpuGraph graph = gpu.capture(() -> {
            queue(AXPY, gpu, Grid.of(2), 4, buffer, buffer);
            buffer.fill(7);
            assertThatThrownBy(() -> withArrays(AXPY, gpu, Grid.of(1), 1, iota(1), iota(1)))
                    .hasMessageContaining("launches with Java arrays");
        });
        GpuGraph outer = gpu.capture(graph::launch);
        assertThat(gpu.takeRecordedLaunches()).isEmpty();

        graph.launch();
        outer.launch();
        assertThat(gpu.takeRecordedLaunches())
                .extracting(launch -> launch.arguments().get("a"))
                .containsExactly(4, 4);
        assertThat(buffer.read()).containsExactly(7, 7);
    }

    @Test
    void checksLaunchesAsAnyDeviceDoes() {
        GpuBuffer<int[]> closed = gpu.upload(iota(2));
        closed.close();
        assertThatThrownBy(() -> queue(AXPY, gpu, Grid.of(1), 1, closed, closed))
                .hasMessageContaining("closed");
        assertThatThrownBy(() -> withArrays(AXPY, gpu, Grid.of(1, 2), 1, iota(1), iota(1)))
                .hasMessageContaining("axis");
        CompiledKernel matrix =
                Handwritten.inRow("m").array("m", int[][].class, "read").build();
        assertThatThrownBy(() -> withArrays(matrix, gpu, Grid.of(1), (Object) new int[][] {{1}, {}}))
                .hasMessageContaining("ragged");
        CompiledKernel stale = Handwritten.inRow("k")
                .assumesLayout(GpuOptions.Device.class.getName(), "GONE")
                .build();
        assertThatThrownBy(() -> withArrays(stale, gpu, Grid.of(1))).hasMessageContaining("is out of date");
        assertThat(gpu.takeRecordedLaunches()).isEmpty();
    }

    @OnEachDevice
    void noOtherDeviceRecords(Gpu other) {
        assertThatThrownBy(other::takeRecordedLaunches).isInstanceOf(IllegalStateException.class);
    }
}
