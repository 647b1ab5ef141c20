package dev.kernelsmith.conformance.graphs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Each launch of a graph has its own faults, which spoil what the same calls would spoil. */
class GraphFaultsTest {
    private static final Grid ONE = Grid.of(1);
    private static final int PASSES = 600;

    /** Two launches of one kernel, of which each faults if its index is outside the source. */
    private static final class Bench implements AutoCloseable {
        final Gpu gpu;
        final GpuBuffer<int[]> firstIndex;
        final GpuBuffer<int[]> secondIndex;
        final GpuBuffer<int[]> source;
        final GpuBuffer<int[]> first;
        final GpuBuffer<int[]> second;
        final GpuBuffer<int[]> copyOfFirst;
        final GpuGraph graph;

        Bench(Device device) {
            gpu = device.gpu();
            firstIndex = gpu.allocate(int[].class, 1);
            secondIndex = gpu.allocate(int[].class, 1);
            source = gpu.upload(new int[] {1, 1});
            first = gpu.allocate(int[].class, 1);
            second = gpu.allocate(int[].class, 1);
            copyOfFirst = gpu.allocate(int[].class, 1);
            StepsGpu steps = new StepsGpu(gpu);
            graph = gpu.capture(() -> {
                try (GpuBuffer<int[]> scratch = gpu.allocate(int[].class, 1)) {
                    steps.gather(ONE, PASSES, firstIndex, source, first);
                    steps.gather(ONE, PASSES, secondIndex, source, second);
                    steps.add(ONE, first, scratch);
                    scratch.copyTo(copyOfFirst);
                }
            });
        }

        void launch(int firstAt, int secondAt) {
            firstIndex.fill(firstAt);
            secondIndex.fill(secondAt);
            graph.launch();
        }

        @Override
        public void close() {
            graph.close();
            List.of(firstIndex, secondIndex, source, first, second, copyOfFirst).forEach(GpuBuffer::close);
        }
    }

    private static void assertFaultsAt(ThrowingCallable call, int... indices) {
        assertThatExceptionOfType(KernelFaultException.class).isThrownBy(call).satisfies(fault -> {
            List<Throwable> all = new ArrayList<>(List.of(fault));
            all.addAll(List.of(fault.getSuppressed()));
            assertThat(all).hasSize(indices.length);
            for (int i = 0; i < indices.length; i++) {
                assertThat(all.get(i))
                        .hasMessageContainingAll("Steps.gather", "Steps.java:", "index " + indices[i] + " ");
            }
        });
    }

    @OnEveryDevice
    void aFaultSpoilsWhatFollowsFromItUntilALaunchWithoutOne(Device device) {
        try (Bench bench = new Bench(device)) {
            for (int n = 0; n < Steps.LAUNCHES; n++) {
                bench.launch(10 + n, 0);
                assertThat(bench.second.read()).containsExactly(PASSES);
                assertFaultsAt(bench.copyOfFirst::read, 10 + n);
                assertFaultsAt(bench.first::read, 10 + n);
                bench.launch(0, 0);
                assertThat(bench.copyOfFirst.read()).containsExactly(PASSES);
                bench.gpu.finish();
            }
        }
    }

    @OnEveryDevice
    void queuedLaunchesKeepTheirFaultsApart(Device device) {
        try (Bench bench = new Bench(device)) {
            bench.launch(0, 0);
            bench.launch(10, 0);
            bench.launch(11, 0);
            bench.launch(0, 0);
            CompletableFuture<int[]> between = bench.first.readAsync();
            bench.launch(12, 13);
            bench.launch(0, 14);
            assertFaultsAt(bench.gpu::finish, 10, 11, 12, 13, 14);
            assertThat(between.join()).containsExactly(PASSES);
            assertThat(bench.first.read()).containsExactly(PASSES);
            assertFaultsAt(bench.second::read, 14);
        }
    }

    @OnEveryDevice
    void spoiledInputSpoilsALaunchThatHasNoFault(Device device) {
        try (Bench bench = new Bench(device)) {
            bench.launch(0, 0);
            bench.secondIndex.fill(20);

            new StepsGpu(bench.gpu).gather(ONE, 1, bench.secondIndex, bench.first, bench.source);
            bench.launch(0, 0);
            assertFaultsAt(bench.copyOfFirst::read, 20);
            bench.gpu.finish();
        }
    }

    @OnEveryDevice
    void aFaultGoesToTheThreadThatLaunched(Device device) {
        try (Bench bench = new Bench(device)) {
            for (int n = 0; n < Steps.LAUNCHES; n++) {
                GraphsTest.onNewThread(() -> {
                            bench.launch(10, 0);
                            assertFaultsAt(bench.gpu::finish, 10);
                        })
                        .join();
                bench.gpu.finish();
            }
        }
    }

    @OnEveryDevice
    void aGraphThatIsIncludedTwiceFaultsOnlyWhereItShould(Device device) {
        try (Bench bench = new Bench(device);
                GpuGraph twice = bench.gpu.capture(() -> {
                    bench.launch(10, 0);
                    bench.launch(0, 0);
                })) {
            for (int n = 0; n < Steps.LAUNCHES; n++) {
                twice.launch();
                assertThat(bench.copyOfFirst.read()).containsExactly(PASSES);
                assertFaultsAt(bench.gpu::finish, 10);
            }
        }
    }
}
