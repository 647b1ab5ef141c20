package dev.kernelsmith.conformance.graphs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.Profiler;
import java.nio.IntBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What a graph could not repeat is refused by name, and leaves the device as it was. */
class GraphMisuseTest {
    private static final Grid ONE = Grid.of(1);

    private static void assertRefused(Gpu gpu, String reason, Runnable calls) {
        assertThatIllegalStateException().isThrownBy(() -> gpu.capture(calls)).withMessageContaining(reason);
    }

    @OnEveryDevice
    void aCaptureNeitherWaitsNorUploads(Device device) {
        Gpu gpu = device.gpu();
        try (GpuBuffer<int[]> x = gpu.upload(new int[] {1});
                Profiler profiler = gpu.profile()) {
            List<Runnable> waits = List.of(
                    x::read,
                    x::readAsync,
                    gpu::finish,
                    gpu::finishAsync,
                    gpu::poll,
                    gpu::close,
                    profiler::kernels,
                    profiler::close,
                    () -> gpu.finish(Duration.ofSeconds(1)),
                    () -> new StepsGpu(gpu).mix(ONE, 1, new int[1]));
            waits.forEach(wait -> assertRefused(gpu, "Inside Gpu.capture, a call cannot wait", wait));
            List<Runnable> uploads = List.of(
                    () -> gpu.upload(new int[1]), () -> x.write(new int[1]), () -> x.write(0, IntBuffer.allocate(1)));
            uploads.forEach(upload -> assertRefused(gpu, "cannot upload or write from the host", upload));
            assertRefused(gpu, "cannot begin another capture", () -> gpu.capture(() -> {}));
            assertThat(x.read()).containsExactly(1);
        }
    }

    @OnEveryDevice
    void anotherGpuIsRefusedAndAClosedOneRunsNothing(Device device) {
        Gpu gpu = device.gpu();
        Gpu other = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.JVM));
        GpuBuffer<int[]> theirs = other.allocate(int[].class, 1);
        GpuGraph theirGraph = other.capture(() -> theirs.fill(1));
        assertRefused(gpu, "another Gpu", () -> theirs.fill(1));
        assertRefused(gpu, "another Gpu", theirGraph::launch);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> gpu.capture(() -> new StepsGpu(gpu).mix(ONE, 1, theirs)))
                .withMessageContaining("belongs to another Gpu");
        assertThat(theirs.read()).containsExactly(0);

        assertRefused(
                other,
                "The Gpu is closed",
                () -> GraphsTest.onNewThread(other::close).join());
        assertRefused(other, "The Gpu is closed", () -> theirs.fill(1));
        assertThatIllegalStateException().isThrownBy(theirGraph::launch).withMessage("The Gpu is closed");
        theirGraph.close();
    }

    @OnEveryDevice
    void anExceptionEndsTheCaptureWithNothingQueued(Device device) {
        Gpu gpu = device.gpu();
        RuntimeException failure = new UnsupportedOperationException();
        try (GpuBuffer<int[]> x = gpu.upload(new int[] {1})) {
            assertThatThrownBy(() -> gpu.capture(() -> {
                        x.fill(2);
                        throw failure;
                    }))
                    .isSameAs(failure);
            new StepsGpu(gpu).mix(ONE, 0, x);
            assertThat(x.read()).containsExactly(31);
        }
    }

    @OnEveryDevice
    void aNewBufferMustBeClosedInsideAndAnOldOneMustNot(Device device) {
        Gpu gpu = device.gpu();
        List<GpuBuffer<int[]>> made = new ArrayList<>();
        assertRefused(gpu, "int[3] was allocated inside Gpu.capture and not closed", () -> {
            made.add(gpu.allocate(int[].class, 3));
            made.get(0).fill(1);
        });
        GpuBuffer<int[]> kept = made.get(0);
        assertThat(kept.read()).containsExactly(0, 0, 0);
        assertRefused(gpu, "A buffer that the graph uses is closed", () -> {
            kept.fill(1);
            kept.close();
        });
    }

    @OnEveryDevice
    void aLaunchAfterACloseQueuesNothing(Device device) {
        Gpu gpu = device.gpu();
        StepsGpu steps = new StepsGpu(gpu);
        List<Consumer<GpuBuffer<int[]>>> uses = List.of(
                buffer -> steps.mix(ONE, 1, buffer),
                buffer -> steps.mix(Grid.of(0), 1, buffer),
                buffer -> buffer.fill(1),
                buffer -> {
                    try (GpuBuffer<int[]> scratch = gpu.allocate(int[].class, 2)) {
                        buffer.copyTo(scratch);
                    }
                },
                buffer -> {
                    try (GpuBuffer<int[]> scratch = gpu.allocate(int[].class, 2)) {
                        steps.mix(Grid.indirect(buffer, 0, 1), 1, scratch);
                    }
                });
        for (Consumer<GpuBuffer<int[]>> use : uses) {
            try (GpuBuffer<int[]> x = gpu.allocate(int[].class, 1)) {
                GpuBuffer<int[]> doomed = gpu.allocate(int[].class, 2);
                GpuGraph graph = gpu.capture(() -> {
                    steps.mix(ONE, 1, x);
                    use.accept(doomed);
                });
                graph.launch();
                graph.launch();
                doomed.close();
                assertThatIllegalStateException()
                        .isThrownBy(graph::launch)
                        .withMessage("A buffer that the graph uses is closed: GpuBuffer of int[2]");
                graph.close();
                graph.close();
                assertThatIllegalStateException().isThrownBy(graph::launch).withMessage("The GpuGraph is closed");
                assertThat(x.read()).containsExactly(32);
            }
        }
    }
}
