package dev.kernelsmith.standin.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.standin.Machine;
import dev.kernelsmith.standin.Status;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Graphs are CUDA's own. A graph that CUDA refuses leaves a warning, so the lack of one shows that on a real card too. */
class CudaGraphTest extends OnCuda {
    private static final Grid ONE = Grid.of(1);

    @Test
    void aLaunchIsOneCallWithEveryKindOfNode() {
        Gpu gpu = open();
        GpuBuffer<int[]> counts = gpu.allocate(int[].class, 3);
        GpuBuffer<int[]> copy = gpu.allocate(int[].class, 5);
        GpuBuffer<byte[]> bytes = gpu.allocate(byte[].class, 6);
        GpuBuffer<short[]> shorts = gpu.allocate(short[].class, 4);
        GpuBuffer<long[]> longs = gpu.allocate(long[].class, 3);
        GpuGraph graph = gpu.capture(() -> {
            for (int n = 0; n < 200; n++) new SamplesGpu(gpu).count(Grid.of(3), counts);
            counts.copyTo(1, copy, 2, 2);
            bytes.fill(1, 3, (byte) -1);
            shorts.fill(1, 2, (short) -2);
            longs.fill(3L);
            new SamplesGpu(gpu).twiceAt(ONE, 1, longs);
        });
        graph.launch();
        bytes.fill((byte) 0);
        shorts.fill((short) 0);
        for (int n = 0; n < 5; n++) graph.launch();

        assertThat(copy.read()).containsExactly(0, 0, 1200, 1200, 0);
        assertThat(bytes.read()).containsExactly(0, -1, -1, -1, 0, 0);
        assertThat(shorts.read()).containsExactly(0, -2, -2, 0);
        assertThat(longs.read()).containsExactly(3, 6, 3);
        assertThat(warnings).isEmpty();
        if (!IS_REAL) {
            assertThat(controls().calls("cuLaunchKernel")).isEqualTo(201);
            assertThat(controls().calls("cuGraphInstantiate")).isOne();
            assertThat(controls().calls("cuGraphLaunch")).isEqualTo(5);
        }
    }

    @Test
    void moreLaunchesThanTheStreamHoldsKeepTheirOwnFaults() {
        Gpu gpu = open();
        GpuBuffer<int[]> count = gpu.allocate(int[].class, 1);
        GpuBuffer<int[]> out = gpu.allocate(int[].class, 1);
        GpuGraph graph = gpu.capture(() -> {
            new SamplesGpu(gpu).count(ONE, count);
            new SamplesGpu(gpu).faultAtHundreds(ONE, count, out);
        });
        if (!IS_REAL) controls().hold();
        for (int n = 0; n < 650; n++) graph.launch();
        graph.close();
        if (!IS_REAL) controls().release();

        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(gpu::finish)
                .withMessageContaining("index 100 ")
                .satisfies(first -> assertThat(first.getSuppressed())
                        .extracting(fault -> fault.getMessage().replaceAll(".*index (\\d+) .*", "$1"))
                        .containsExactly("200", "300", "400", "500", "600"));
        assertThat(count.read()).containsExactly(650);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aGridTooTallForOneCallLiesBetweenGraphs() {
        Gpu gpu = open();
        int rows = 65_537;
        GpuBuffer<int[]> counts = gpu.allocate(int[].class, rows);
        GpuGraph graph = gpu.capture(() -> {
            counts.fill(5);
            counts.fill(0, 1, 7);
            new SamplesGpu(gpu).countRows(Grid.of(1, rows), counts);
            new SamplesGpu(gpu).count(ONE, counts);
            new SamplesGpu(gpu).count(ONE, counts);
        });
        graph.launch();
        graph.launch();
        int[] expected = new int[rows];
        Arrays.setAll(expected, row -> row == 0 ? 10 : 6);
        assertThat(counts.read()).isEqualTo(expected);
        assertThat(warnings).isEmpty();
        if (!IS_REAL) assertThat(controls().calls("cuGraphLaunch")).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cuModuleGetGlobal",
                "cuMemHostGetDevicePointer",
                "cuGraphAddKernelNode",
                "cuGraphInstantiate",
                "cuGraphLaunch"
            })
    void aRefusedGraphWarnsAndRunsOneByOne(String function) {
        Gpu gpu = open();
        GpuBuffer<int[]> count = gpu.upload(new int[] {97});
        GpuBuffer<int[]> out = gpu.allocate(int[].class, 1);
        GpuGraph graph = gpu.capture(() -> {
            new SamplesGpu(gpu).count(ONE, count);
            new SamplesGpu(gpu).faultAtHundreds(ONE, count, out);
            out.fill(1);
        });
        controls().failNext(function, Status.NOT_SUPPORTED);
        for (int n = 0; n < 4; n++) graph.launch();

        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(gpu::finish)
                .withMessageContaining("index 100 ");
        assertThat(count.read()).containsExactly(101);
        assertThat(out.read()).containsExactly(1);
        assertThat(warnings).singleElement().asString().contains("refused a graph of 3 commands", function);
    }

    @Test
    void aLostDeviceFailsTheLaunch() {
        standIn();
        Gpu gpu = Gpu.open(CUDA);
        GpuGraph graph = countTwice(gpu, gpu.allocate(int[].class, 1));
        graph.launch();
        graph.launch();
        gpu.finish();
        standIn().lose(0);
        assertThatExceptionOfType(GpuException.class)
                .isThrownBy(graph::launch)
                .withMessageContaining("can only be closed");
        graph.close();
        gpu.close();
    }

    @Test
    void aFullQueueTimesOutBeforeAnyOfTheGraphIsQueued() {
        Gpu gpu = open(CUDA.withTimeout(Duration.ofMillis(300)));
        GpuBuffer<int[]> count = gpu.allocate(int[].class, 1);
        GpuGraph graph = countTwice(gpu, count);
        controls().hold();
        int[] queued = {0};
        assertThatExceptionOfType(GpuException.class)
                .isThrownBy(() -> {
                    for (; queued[0] < 5000; queued[0]++) graph.launch();
                })
                .withCauseInstanceOf(TimeoutException.class);
        // A capture needs no room in the queue.
        countTwice(gpu, count).close();
        controls().release();
        assertThat(gpu.finish(Duration.ofMinutes(1))).isTrue();
        assertThat(count.readAsync().join()).containsExactly(2 * queued[0]);
    }

    @Test
    void scratchIsSharedWithinAGraphAndFreedWithItClosedOrNot() throws InterruptedException {
        install(Machine.DEFAULT.withMemoryBytes(3 << 20));
        Gpu gpu = open();
        Runnable calls = () -> {
            for (int n = 0; n < 4; n++) {
                try (GpuBuffer<int[]> scratch = gpu.allocate(int[].class, 1 << 19)) {
                    new SamplesGpu(gpu).count(ONE, scratch);
                }
            }
        };
        for (boolean closes : new boolean[] {true, false, true}) {
            launchTwice(gpu.capture(calls), closes);
        }
        assertThat(controls().calls("cuGraphInstantiate")).isEqualTo(3);
        eventually(() -> !standIn().held().contains("an executable graph"));
    }

    private static void launchTwice(GpuGraph graph, boolean closes) {
        graph.launch();
        graph.launch();
        if (closes) graph.close();
    }

    private static GpuGraph countTwice(Gpu gpu, GpuBuffer<int[]> count) {
        return gpu.capture(() -> {
            new SamplesGpu(gpu).count(ONE, count);
            new SamplesGpu(gpu).count(ONE, count);
        });
    }
}
